//! The parameter that says which marked elements an operator takes.

use std::fmt;
use std::str::FromStr;

/// A number and eight switches. An element is taken if the number is 0 or its own, and it has every
/// switch that is on here. Files write it as words: `"all"`, `"selected"`, `"12 A C"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marking {
    /// 0 for any.
    pub number: u8,
    /// One bit each, in the order of [`Self::SWITCHES`] from the lowest.
    pub switches: u8,
    /// Whether it is [`Self::NONE`], which no element matches.
    pub is_none: bool,
}

impl Marking {
    /// Every element.
    pub const ALL: Self = Self { number: 0, switches: 0, is_none: false };
    /// No mark, for a parameter that gives one or adds what has it.
    pub const NONE: Self = Self { is_none: true, ..Self::ALL };
    /// The elements that are selected.
    pub const SELECTED: Self = Self { switches: 1, ..Self::ALL };
    /// The names of the switches.
    pub const SWITCHES: [&str; 8] = ["selected", "A", "B", "C", "D", "E", "F", "G"];

    /// Whether it has neither a number nor a switch.
    pub fn is_blank(self) -> bool {
        self.number == 0 && self.switches == 0
    }
}

impl fmt::Display for Marking {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut words = Vec::from_iter((self.number != 0).then(|| self.number.to_string()));
        let switches = (0..8).filter(|bit| self.switches >> bit & 1 == 1);
        words.extend(switches.map(|bit| Self::SWITCHES[bit].to_owned()));
        let blank = if self.is_none { "none" } else { "all" };
        f.write_str(&if words.is_empty() { blank.into() } else { words.join(" ") })
    }
}

impl FromStr for Marking {
    /// What is wrong, to follow the parameter's name.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(Self::NONE);
        }
        let mut marking = Self::ALL;
        let words = text.split(|it: char| it.is_whitespace() || it == ',');
        for word in words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("all")) {
            let switch = Self::SWITCHES.iter().position(|name| name.eq_ignore_ascii_case(word));
            match (switch, word.parse()) {
                (Some(bit), _) => marking.switches |= 1 << bit,
                (_, Ok(number)) if marking.number == 0 => marking.number = number,
                (_, Ok(_)) => {
                    return Err(format!("can have only one number, and has `{word}` too"));
                }
                _ => {
                    return Err(format!(
                        "must be \"all\", or any of `selected`, the switches `A` to `G` and a \
                         number up to 255, not `{word}`"
                    ));
                }
            }
        }
        Ok(marking)
    }
}

#[test]
fn every_marking_is_read_as_it_is_written() {
    for [number, switches] in (0..=u16::MAX).map(u16::to_le_bytes) {
        let marking = Marking { number, switches, is_none: false };
        assert_eq!(marking.to_string().parse(), Ok(marking));
    }
    assert_eq!(
        "c, 12  Selected".parse(),
        Ok(Marking { number: 12, switches: 0b1001, is_none: false })
    );
    assert_eq!(Marking::NONE.to_string().parse(), Ok(Marking::NONE));
    assert!(["H", "256", "1 2", "-1"].iter().all(|text| text.parse::<Marking>().is_err()));
}
