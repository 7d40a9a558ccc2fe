//! The macros that declare operators and choices.

/// Declares an operator: a struct of its parameters, their defaults, and its
/// [`Declared`](crate::Declared) part. Implement [`Operator`](crate::Operator) beside it.
///
/// ```text
/// operator! {
///     /// What it does.
///     Bricks = "texture.bricks" key 'K' except [Tiling],
///     (source: Bitmap, mask: Option<Bitmap>) -> (color: Bitmap, id: Bitmap) {
///         /// What it changes.
///         angle: f32 = 0.0, limit -360.0..=360.0, slider 0.0..=90.0, unit Degrees,
///             key 'A', handle |bricks| Handle::Angle(Handle::MIDDLE);
///     }
/// }
/// ```
///
/// A lone output may be written as its type, and is then named `out`. `limit`, `slider`, `unit`,
/// `key`, `handle` and the [exceptions](crate::Exception) may each be left out.
/// Shift and the operator's key insert it, and a drag
/// with a parameter's key held changes that. A parameter's type is any [`ParameterValue`](crate::ParameterValue).
#[macro_export]
macro_rules! operator {
    (
        $(#[doc = $help:literal])+
        $name:ident = $kind:literal $(key $letter:literal)? $(except [$($exception:ident),+])?,
        ($($input:ident: $input_type:ty),* $(,)?) -> ($($output:ident: $output_type:ty),+ $(,)?) {$(
            $(#[doc = $field_help:literal])+
            $field:ident: $field_type:ty = $default:expr
            $(, limit $limit:expr)? $(, slider $slider:expr)? $(, unit $unit:ident)?
            $(, key $field_letter:literal)? $(, handle $handle:expr)?;
        )*}
    ) => {
        $(#[doc = $help])+
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {$(
            $(#[doc = $field_help])+
            pub $field: $field_type,
        )*}

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        // A list in parentheses is a tuple unless it has one member, which is what is wanted.
        #[allow(unused_parens, clippy::double_parens)]
        impl $crate::Declared for $name {
            type Inputs = ($($input_type),*);
            type Outputs = ($($output_type),+);
            const KIND: &'static str = $kind;
            const HELP: &'static str = concat!($($help, "\n"),+);
            const LETTER: Option<char> = [$($letter)?].first().copied();
            const EXCEPTIONS: &'static [$crate::Exception] = &[$($($crate::Exception::$exception),+)?];

            fn inputs() -> Vec<$crate::Port> {
                vec![$(<$input_type as $crate::Input>::port(stringify!($input))),*]
            }

            fn outputs() -> Vec<$crate::Port> {
                vec![$(<$output_type as $crate::Input>::port(stringify!($output))),+]
            }

            fn parameters() -> Vec<$crate::Parameter> {
                vec![$(
                    $crate::Parameter::new::<$field_type>(
                        stringify!($field),
                        concat!($($field_help, "\n"),+),
                        $default,
                    )
                    $(.with_limit($limit))?
                    $(.with_slider($slider))?
                    $(.with_unit($crate::Unit::$unit))?
                    $(.with_letter($field_letter))?
                    $(.with_handle(|arguments| {
                        let place: fn(&Self) -> $crate::Handle = $handle;
                        Self::from_arguments(arguments).as_ref().map(place)
                    }))?
                ),*]
            }

            fn from_arguments(arguments: &[$crate::Argument]) -> Option<Self> {
                let [$($field),*] = arguments else { return None };
                Some(Self { $($field: $crate::ParameterValue::from_argument($field)?),* })
            }

            fn typed_inputs(objects: &[Option<$crate::AnyObject>]) -> Option<Self::Inputs> {
                let [$($input),*] = objects else { return None };
                $(let $input = <$input_type as $crate::Input>::from_object($input.as_ref())?;)*
                Some(($($input),*))
            }

            fn untyped_outputs(($($output),+): Self::Outputs) -> Vec<$crate::AnyObject> {
                vec![$($crate::AnyObject::new($output)),+]
            }
        }
    };
    (
        $(#[doc = $help:literal])+
        $name:ident = $kind:literal $(key $letter:literal)? $(except $exceptions:tt)?,
        $inputs:tt -> $output_type:ty { $($fields:tt)* }
    ) => {
        $crate::operator! {
            $(#[doc = $help])+
            $name = $kind $(key $letter)? $(except $exceptions)?, $inputs -> (out: $output_type) { $($fields)* }
        }
    };
}

/// Declares an enum that a parameter can hold. Files have the names in quotes.
///
/// ```
/// werkbank_graph::choice! {
///     /// How two images combine.
///     Mode {
///         /// The upper covers the lower.
///         Mix = "mix",
///         /// Their light adds up.
///         Add = "add",
///     }
/// }
/// assert_eq!(Mode::Add.name(), "add");
/// ```
#[macro_export]
macro_rules! choice {
    (
        $(#[$attribute:meta])*
        $name:ident { $($(#[$variant_attribute:meta])* $variant:ident = $key:literal),+ $(,)? }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$variant_attribute])* $variant),+
        }

        impl $name {
            /// Its name in files.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $key),+
                }
            }
        }

        impl $crate::ParameterValue for $name {
            const TYPE: $crate::ParameterType = $crate::ParameterType::Choice(&[$($key),+]);

            fn into_argument(self) -> $crate::Argument {
                $crate::Argument::Choice(self.name())
            }

            fn from_argument(argument: &$crate::Argument) -> Option<Self> {
                match argument {
                    $($crate::Argument::Choice($key) => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    };
}
