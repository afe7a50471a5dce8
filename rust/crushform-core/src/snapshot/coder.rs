//! A binary arithmetic coder. Writing and reading share one trait, so a model is written once.

/// The learnt chance that a bit is set, in 65,536ths.
#[derive(Clone, Copy)]
pub(super) struct Odds {
    chance: u16,
    seen: u8,
}

impl Odds {
    pub const EVEN: Self = Self {
        chance: 1 << 15,
        seen: 0,
    };
    /// How many bits it averages over. More would follow a change of region more slowly.
    const MEMORY: u8 = 96;

    fn learn(&mut self, bit: bool) {
        let (chance, goal) = (i32::from(self.chance), if bit { 0xffff } else { 0 });
        // Rounding towards zero keeps the chance off both ends.
        self.chance = (chance + (goal - chance) / (i32::from(self.seen) + 2)) as u16;
        self.seen = (self.seen + 1).min(Self::MEMORY);
    }
}

pub(super) trait Coder {
    /// A writer stores `bit` and returns it. A reader ignores it, and returns what was stored.
    fn code(&mut self, odds: Odds, bit: bool) -> bool;

    /// Whether a reader has needed more bytes than it was given.
    fn is_overrun(&self) -> bool;

    fn learnt(&mut self, odds: &mut Odds, bit: bool) -> bool {
        let bit = self.code(*odds, bit);
        odds.learn(bit);
        bit
    }
}

struct Interval {
    low: u32,
    high: u32,
}

impl Interval {
    const WHOLE: Self = Self {
        low: 0,
        high: u32::MAX,
    };

    /// The highest value that stands for a set bit.
    fn split(&self, odds: Odds) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(odds.chance)) >> 16) as u32
    }

    fn narrow(&mut self, split: u32, bit: bool) {
        if bit {
            self.high = split;
        } else {
            self.low = split + 1;
        }
    }

    /// Takes the leading byte, once both ends agree on it.
    fn settled_byte(&mut self) -> Option<u8> {
        let byte = self.low >> 24;
        (byte == self.high >> 24).then(|| {
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
            byte as u8
        })
    }
}

pub(super) struct Writer {
    interval: Interval,
    bytes: Vec<u8>,
}

impl Writer {
    /// Appends to `bytes`.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self {
            interval: Interval::WHOLE,
            bytes,
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.interval.low.to_be_bytes());
        self.bytes
    }
}

impl Coder for Writer {
    fn code(&mut self, odds: Odds, bit: bool) -> bool {
        self.interval.narrow(self.interval.split(odds), bit);
        while let Some(byte) = self.interval.settled_byte() {
            self.bytes.push(byte);
        }
        bit
    }

    fn is_overrun(&self) -> bool {
        false
    }
}

pub(super) struct Reader<'a> {
    interval: Interval,
    value: u32,
    bytes: &'a [u8],
    taken: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut reader = Self {
            interval: Interval::WHOLE,
            value: 0,
            bytes,
            taken: 0,
        };
        (0..4).for_each(|_| reader.take_byte());
        reader
    }

    /// Whether it has used all its bytes and no more, as it does after all that a writer wrote.
    pub fn is_at_end(&self) -> bool {
        self.taken == self.bytes.len()
    }

    fn take_byte(&mut self) {
        self.value = self.value << 8 | self.bytes.get(self.taken).map_or(0, |&byte| byte.into());
        self.taken += 1;
    }
}

impl Coder for Reader<'_> {
    fn code(&mut self, odds: Odds, _: bool) -> bool {
        let split = self.interval.split(odds);
        let bit = self.value <= split;
        self.interval.narrow(split, bit);
        while self.interval.settled_byte().is_some() {
            self.take_byte();
        }
        bit
    }

    fn is_overrun(&self) -> bool {
        self.taken > self.bytes.len()
    }
}
