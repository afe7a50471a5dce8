//! What a name says about parts, in the spellings that modellers use.

use super::kind::PartKind;
use crate::roles::Words;

/// Small things come first: a "door mirror" is a mirror, if it is the size of one.
const KINDS: [(PartKind, &str); 8] = [
    (
        PartKind::Lamp,
        "lamp lights headlight headlamp taillight taillamp tailight blight hlight tlight rlight reverselight brakelight breaklight foglight \
         foglamp stoplight backlight signal signallight turnsignal indicator blinker drl lightbar \
         highbeam lowbeam phare feu feux clignotant scheinwerfer ruecklicht rücklicht leuchte faro \
         farol fari fanale lanterna fara fary",
    ),
    (
        PartKind::Plate,
        "plate license licence numberplate licenseplate licenceplate numplate regplate plaque \
         kennzeichen nummernschild matricula placa targa nomer",
    ),
    (
        PartKind::Mirror,
        "mirror miror wingmirror retroviseur retrovisor spiegel espejo specchietto zerkalo",
    ),
    (
        PartKind::Spoiler,
        "spoiler splitter diffuser aileron aleron alettone becquet",
    ),
    (
        PartKind::Bumper,
        "bumper bump bamper bumber fascia bullbar parechoc choc stossstange stoßstange \
         stossfaenger parachoque paragolpe paraurti",
    ),
    (
        PartKind::Door,
        "door porte portiere portière tuer tür puerta porta portiera dver",
    ),
    (
        PartKind::Lid,
        "hood bonnet bonet trunk boot bootlid decklid lid tailgate liftgate hatch frunk capot capo \
         capó kapot coffre hayon haube motorhaube kofferraum heckklappe maletero cofano bagazhnik",
    ),
    (
        PartKind::Wing,
        "fender wing mudguard aile kotfluegel kotflügel guardabarro aleta parafango paralama krylo",
    ),
];
/// Something on a part, which goes with it and is not the part.
const FITTING: &str = "handle glass window interior inner inside int lining liner card trim gasket \
    seal lock latch hinge badge emblem logo scoop vent ornament pin under";
/// With one of these, a part's word names something of the body's beside that part.
const BESIDE: &str = "sill jamb pillar opening aperture step floor bay well carpet shadow collider \
    collision switch button lever stalk bracket mount support";
const BESIDE_LAMP: &str = "panel housing surround bezel frame bucket trim";
/// Never a part, nor fixed to one, wherever it is.
const INNARDS: &str = "engine motor radiator battery fan seat steering dashboard dash meter gauge \
    needle pointer dial screen pedal suspension axle exhaust chassis undercarriage underside \
    wiper neon underglow cage pillar";
const PLACES: &str = "front rear back left right side head tail brake stop fog reverse turn day \
    top upper lower driver passenger fl fr rl rr lf rf lr bl br lh rh";
/// These say nothing, and neither does a single letter.
const FILLER: &str = "car mat material mesh geo sm mi obj lod lens glass cover emissive glow";
const ARMOUR: &str = "tank turret cannon gun track";
/// The longest word that is searched for words run together.
const LONGEST: usize = 32;

/// What the name of a node or a material says.
#[derive(Clone, Debug, Default)]
pub(super) struct Reading {
    /// Likeliest first.
    pub kinds: Vec<PartKind>,
    pub is_fitting: bool,
    pub is_innards: bool,
    pub is_armour: bool,
}

impl Reading {
    pub fn of(name: &str) -> Self {
        let words = Words::of(name).split_further(parts_of);
        let is_shade = |word: &str| {
            let says_nothing = |list| Words::is_in(word, list);
            word.len() > 1 && !["light", PLACES, FILLER].into_iter().any(says_nothing)
        };
        let is_named = |&(kind, list): &(PartKind, &str)| match kind {
            PartKind::Lamp => {
                let is_light = words.has("light") && (words.has(PLACES) || !words.any(is_shade));
                (is_light || words.has(list)) && !words.has(BESIDE_LAMP)
            }
            PartKind::Plate => {
                (words.has(list) || words.has("number") && words.has(PLACES))
                    && !words.has("skid armor armour")
            }
            _ => words.has(list),
        };
        let named = KINDS.into_iter().filter(is_named).map(|(kind, _)| kind);
        let mut kinds: Vec<_> = named.filter(|_| !words.has(BESIDE)).collect();
        if words.has("engine motor") && words.has("cover") {
            kinds.push(PartKind::Lid);
        }
        // A wing may be a spoiler, and a door a tailgate.
        if words.has("wing") {
            kinds.push(PartKind::Spoiler);
        }
        if kinds.contains(&PartKind::Door) {
            kinds.push(PartKind::Lid);
        }
        Self {
            is_fitting: words.has(FITTING),
            is_innards: kinds.is_empty() && words.has(INNARDS),
            is_armour: words.has(ARMOUR) && !words.has("fuel gas"),
            kinds,
        }
    }
}

/// The known words that one is made of, as "frontbumper" and "doorl" are.
fn parts_of(word: &str) -> Option<Vec<String>> {
    if word.len() > LONGEST {
        return None;
    }
    let lists = KINDS.iter().map(|(_, list)| *list);
    let lists = lists.chain(["light body", FITTING, BESIDE, BESIDE_LAMP, PLACES, FILLER]);
    let known = lists.flat_map(str::split_whitespace);
    let mut starts: Vec<_> = known.filter(|it| word.starts_with(it)).collect();
    starts.sort_by_key(|it| std::cmp::Reverse(it.len()));
    starts.dedup();
    starts.into_iter().find_map(|start| {
        let rest = match &word[start.len()..] {
            "" | "s" | "l" | "r" | "f" | "b" => Vec::new(),
            rest => parts_of(rest)?,
        };
        Some([vec![start.to_owned()], rest].concat())
    })
}

/// The kind that the first of these names to say one says.
pub fn kind_named<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<PartKind> {
    names.find_map(|name| match Words::of(name).name_a_wheel() {
        true => Some(PartKind::Wheel),
        false => Reading::of(name).kinds.first().copied(),
    })
}

/// What to call the wheel that has a mesh at this path.
pub fn wheel_name(path: &[String]) -> &str {
    let mut names = path.iter().rev();
    let named = names.find(|name| Words::of(name).name_a_wheel());
    named.or(path.last()).map_or("Wheel", String::as_str)
}
