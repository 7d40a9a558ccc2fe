//! What faces are covered with.

use std::fmt;
use std::hash::{Hash, Hasher};

use werkbank_graph::{Key, Text};
use werkbank_texture::Material;

/// A material, and the name under which it is exported. The default is plain clay.
#[derive(Clone)]
pub struct Surface {
    /// It may be empty.
    pub name: Text,
    /// It lies on the first set of UVs.
    pub material: Option<Material>,
    /// How often it repeats along one unit of those UVs.
    pub tiling: f32,
}

impl Default for Surface {
    fn default() -> Self {
        Self { name: Text::default(), material: None, tiling: 1.0 }
    }
}

impl Surface {
    /// The sRGB colour of faces without a material.
    pub const CLAY: [f32; 3] = [0.66, 0.68, 0.72];

    /// Equal for surfaces with the same maps, whatever their names and tilings are.
    pub fn look(&self) -> Key {
        Key::of(self.material.as_ref().map(Material::look))
    }
}

impl Hash for Surface {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let passes = self.material.as_ref().and_then(|it| Some(it.passes.as_ref()?.0));
        (&self.name, self.look(), passes, self.tiling.to_bits()).hash(state);
    }
}

impl fmt::Debug for Surface {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Surface({:?}, {})", self.name, self.look())
    }
}
