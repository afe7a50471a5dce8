//! What the words of a name say. Whole words count, so that "trim" holds no "rim".

use super::Role;

const PAINT: &str = "paint carpaint bodypaint painted paintwork bodywork livery coat";
const GLASS: &str = "glass glazing window windshield windscreen rearwindow sunroof";
const TRIM: &str = "trim chrome rubber plastic carbon leather fabric cloth \
    lamp headlight headlamp taillight taillamp brakelight foglight signallight signal turnsignal \
    indicator blinker lights reflector grill grille gasket seal wiper exhaust muffler badge emblem \
    logo license licence numberplate licenseplate engine mechanical hardware axle suspension underside \
    undercarriage underbody track tread brake disc caliper tire tyre tireside tiretread rim";
const CABIN: &str = "interior steering dashboard dash seat pedal gauge carpet floormat upholstery";
const WHEEL: &str = "wheel tire tyre rim hubcap tireside tiretread";
/// With one of these, a wheel's word names something near a wheel.
const BESIDE_WHEEL: &str = "steering arch well house housing cover guard fender flare liner lip wing mudguard mudflap spat skirt";
/// After one of these, "light" is a lamp and not a shade of colour.
const BEFORE_LAMP: &str = "head tail brake stop fog rear front back reverse turn side day";

pub struct Words(Vec<String>);

impl Words {
    /// Splits at anything but a letter, and where a capital starts a word: `LFWheel_01`.
    pub fn of(name: &str) -> Self {
        let letters: Vec<char> = name.chars().collect();
        let mut spaced = String::new();
        for (index, letter) in letters.iter().enumerate() {
            let follows_small = index > 0 && letters[index - 1].is_lowercase();
            let precedes_small = letters
                .get(index + 1)
                .is_some_and(|next| next.is_lowercase());
            if !letter.is_alphabetic() || letter.is_uppercase() && (follows_small || precedes_small)
            {
                spaced.push(' ');
            }
            if letter.is_alphabetic() {
                spaced.extend(letter.to_lowercase());
            }
        }
        Self(spaced.split_whitespace().map(String::from).collect())
    }

    /// Whether it has a word of the space-separated list, or the plural of one.
    pub fn has(&self, list: &str) -> bool {
        self.0.iter().any(|word| is_in(word, list))
    }

    pub fn any(&self, is_it: impl Fn(&str) -> bool) -> bool {
        self.0.iter().any(|word| is_it(word))
    }

    /// Whether a word is in the space-separated list, or is the plural of one that is.
    pub fn is_in(word: &str, list: &str) -> bool {
        is_in(word, list)
    }

    /// Adds the words that `split` finds within each word.
    pub fn split_further(mut self, split: fn(&str) -> Option<Vec<String>>) -> Self {
        let within: Vec<_> = self.0.iter().filter_map(|word| split(word)).collect();
        self.0.extend(within.into_iter().flatten());
        self
    }

    pub fn name_the_cabin(&self) -> bool {
        self.has(CABIN)
    }

    pub fn name_a_wheel(&self) -> bool {
        self.has(WHEEL) && !self.has(BESIDE_WHEEL)
    }

    /// The last word that names a substance decides: a "window gasket" is a gasket.
    pub fn substance(&self) -> Option<Role> {
        self.0.iter().enumerate().rev().find_map(|(index, word)| {
            let is_lamp = word == "light"
                && (self.0.len() == 1 || index > 0 && is_in(&self.0[index - 1], BEFORE_LAMP));
            // With other words it may be armour.
            let is_plate =
                is_in(word, "plate") && (self.0.len() == 1 || self.has("number reg registration"));
            if is_in(word, PAINT) {
                Some(Role::Paint)
            } else if is_in(word, GLASS) {
                Some(Role::Glass)
            } else {
                (is_lamp || is_plate || is_in(word, TRIM) || is_in(word, CABIN))
                    .then_some(Role::Trim)
            }
        })
    }
}

fn is_in(word: &str, list: &str) -> bool {
    list.split(' ')
        .any(|known| matches!(word.strip_prefix(known), Some("" | "s" | "es")))
}
