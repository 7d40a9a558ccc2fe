//! How a rectangle behaves, and what it is.

bitflags::bitflags! {
    /// How a rectangle takes part in painting and input.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        /// Neither painted nor hit.
        const HIDE = 1;
        /// The pointer reaches nothing beneath it.
        const BLOCK_FOCUS = 1 << 1;
        /// A click gives it the key focus.
        const KEY_FOCUS = 1 << 2;
        /// A press starts a drag on it.
        const DRAG_FOCUS = 1 << 3;
        /// It learns that the last click fell inside it, whatever lay on top.
        const SECONDARY_FOCUS = 1 << 4;
        /// Tab reaches it.
        const TAB_STOP = 1 << 5;
        /// It hears the keys that nothing above it claimed.
        const SHORTCUTS = 1 << 6;
        /// No key reaches anything beneath it.
        const MODAL = 1 << 7;
        /// It takes the key focus in the layout that first gives it this flag.
        const GRAB_FOCUS = 1 << 8;
        /// Its spaces scroll to it in the layout that first gives it this flag.
        const REVEAL = 1 << 9;
        /// [`App::sighted`](crate::App::sighted) reports it.
        const WATCH = 1 << 10;
        /// It only takes clicks, so a drag that starts on it pans the canvas.
        const YIELD_DRAG = 1 << 11;
        /// Its drag handler hears the secondary button and the menu key.
        const CONTEXT_FOCUS = 1 << 12;
        /// Tab reaches nothing beneath it.
        const FOCUS_TRAP = 1 << 13;
        /// While it has the key focus, Up and Down move that as Shift+Tab and Tab do.
        const ARROW_STOP = 1 << 14;
        /// For screen readers: it is the chosen one, or among the chosen.
        const SELECTED = 1 << 15;
        /// For screen readers: it is switched on, or unfolded.
        const CHECKED = 1 << 16;
        /// For screen readers: it cannot be used now.
        const DISABLED = 1 << 17;
        /// For screen readers: it is read out while its container has the key focus.
        const CURRENT = 1 << 18;
        /// With `REVEAL`: a space that comes back keeps the view in which the user left it.
        const KEEP_VIEW = 1 << 19;
        /// It is painted again as the pointer moves over it; see
        /// [`Standing::pointer`](crate::Standing::pointer).
        const TRACK_POINTER = 1 << 20;
        /// Its drag handler hears the smallest move, so it has no clicks that forgive a tremble.
        const FINE_DRAG = 1 << 21;
    }
}

/// What a rectangle is to someone who cannot see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the names are the usual ones of accessibility")]
pub enum Role {
    #[default]
    Group,
    Text,
    Button,
    Tab,
    Checkbox,
    Option,
    Slider,
    Field,
    Image,
    Item,
    Dialog,
    Alert,
    Switch,
    Code,
    List,
    Table,
    Header,
    Row,
    Tree,
    TreeItem,
    Menu,
    MenuItem,
    Progress,
    Splitter,
    ScrollBar,
}
