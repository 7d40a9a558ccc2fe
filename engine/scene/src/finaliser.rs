//! What a pass draws of its mesh.

use std::f32::consts::FRAC_1_SQRT_2;

/// How wide a line or a glow is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Width {
    /// In the mesh's own metres, along the axis that its matrix stretches least.
    Metres(f32),
    /// On the screen, however far away it is.
    Pixels(f32),
}

impl Width {
    /// Its metres and its pixels, of which one is 0.
    fn parts(self) -> [f32; 2] {
        match self {
            Self::Metres(metres) => [metres, 0.0],
            Self::Pixels(pixels) => [0.0, pixels],
        }
    }
}

/// What is drawn of a mesh. Wires and loose points belong to its first cluster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finaliser {
    /// Its faces.
    Polygons,
    /// Its edges and wires, one pixel wide.
    Lines,
    /// A disc at each vertex, or a square if there is a texture in the first slot.
    Sprites {
        /// From one side to the other.
        size: Width,
        /// From 0, for a sharp edge, to 1.
        softness: f32,
    },
    /// Its edges and wires, with round ends and joins.
    ThickLines {
        /// From one side to the other.
        width: Width,
        /// From 0, for a sharp edge, to 1.
        softness: f32,
    },
    /// The height map over its extent along X and Z, as high as the displacement of the pass.
    Landscape {
        /// How many cells lie between the eye and where they become twice as large.
        cells: u32,
    },
    /// Where it turns away from the eye.
    Outlines {
        /// From one side to the other.
        width: Width,
        /// Also the hard edges at which it turns by more than so many degrees.
        crease: Option<f32>,
        /// Also the rims of its holes.
        borders: bool,
    },
    /// A halo around its silhouette.
    FormGlow {
        /// From the silhouette to where nothing is left.
        width: Width,
        /// What is left of the width, to this power, is how bright it is.
        falloff: f32,
    },
    /// Nothing. It casts the stencil shadows of its cluster, in place of the other passes.
    ShadowVolume,
    /// The walls of its shadow volumes.
    Shafts {
        /// From the mesh to where they have faded, in its own metres.
        length: f32,
    },
}

impl Finaliser {
    /// How far from the mesh it draws, in the mesh's own metres and in pixels.
    pub fn reach(self) -> [f32; 2] {
        match self {
            Self::Polygons | Self::Landscape { .. } | Self::ShadowVolume => [0.0; 2],
            Self::Lines => [0.0, 0.5],
            Self::Sprites { size: width, .. }
            | Self::ThickLines { width, .. }
            | Self::Outlines { width, .. } => width.parts().map(|it| it / 2.0),
            Self::FormGlow { width, .. } => width.parts(),
            Self::Shafts { length } => [length, 0.0],
        }
    }

    /// How far beyond the mesh it may draw, in the mesh's own metres.
    pub fn margin(self) -> f32 {
        self.farthest()[0]
    }

    /// How many pixels it may draw beyond that, with its smooth edge.
    pub(crate) fn fringe(self) -> f32 {
        if self.is_surface() { 0.0 } else { self.farthest()[1] + 2.0 }
    }

    fn farthest(self) -> [f32; 2] {
        let is_square = matches!(self, Self::Sprites { .. });
        self.reach().map(|it| if is_square { it / FRAC_1_SQRT_2 } else { it })
    }

    /// Whether it is made of faces that stay where they are, whoever looks at them.
    pub fn is_surface(self) -> bool {
        matches!(self, Self::Polygons | Self::Landscape { .. })
    }

    /// Whether a solid pass of it is drawn into shadow maps. Pixels and silhouettes are the eye's.
    pub fn casts_into_maps(self) -> bool {
        match self {
            Self::Sprites { size: width, .. } | Self::ThickLines { width, .. } => {
                matches!(width, Width::Metres(_))
            }
            _ => self.is_surface(),
        }
    }
}
