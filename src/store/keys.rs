//! What each key does. Keys are bound and stored by their place on a US keyboard, and shown by
//! what the player's own layout has there.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Down,
    Run,
    Fly,
    LookLeft,
    LookRight,
    LookUp,
    LookDown,
    Use,
    Press,
    Gather,
    Sow,
    Cross,
    Fell,
    Cutting,
    Fence,
    NextPacket,
    Pattern,
    Undo,
    Bench,
    Satchel,
    Rest,
    Lens,
    Map,
    Herbarium,
    Guide,
    Commissions,
    Photo,
    Help,
    Statistics,
    Fullscreen,
}

struct ActionRow {
    action: Action,
    /// Its name in the settings file.
    id: &'static str,
    /// Its name on screen.
    title: &'static str,
    default_key: Key,
}

const fn row(
    action: Action,
    id: &'static str,
    title: &'static str,
    key: &'static str,
) -> ActionRow {
    ActionRow {
        action,
        id,
        title,
        default_key: Key(key),
    }
}

/// In the order of [`Action`].
const ACTIONS: [ActionRow; 35] = [
    row(Action::Forward, "forward", "Forward", "W"),
    row(Action::Back, "back", "Back", "S"),
    row(Action::Left, "left", "Left", "A"),
    row(Action::Right, "right", "Right", "D"),
    row(Action::Jump, "jump", "Jump, or rise", "Space"),
    row(Action::Down, "down", "Creep, dive or sink", "C"),
    row(Action::Run, "run", "Run, or fly fast", "ShiftLeft"),
    row(Action::Fly, "fly", "Fly, or land", "F"),
    row(Action::LookLeft, "look_left", "Look left", "ArrowLeft"),
    row(Action::LookRight, "look_right", "Look right", "ArrowRight"),
    row(Action::LookUp, "look_up", "Look up", "ArrowUp"),
    row(Action::LookDown, "look_down", "Look down", "ArrowDown"),
    row(Action::Use, "use", "Use the tool", "E"),
    row(Action::Press, "press", "Press", "1"),
    row(Action::Gather, "gather", "Gather", "2"),
    row(Action::Sow, "sow", "Sow", "3"),
    row(Action::Cross, "cross", "Cross", "4"),
    row(Action::Fell, "fell", "Fell", "5"),
    row(Action::Cutting, "cutting", "Cutting", "6"),
    row(Action::Fence, "fence", "Fence", "7"),
    row(Action::NextPacket, "next_packet", "Next packet", "Q"),
    row(
        Action::Pattern,
        "pattern",
        "Sowing pattern, or fence size",
        "G",
    ),
    row(Action::Undo, "undo", "Undo a sowing", "Z"),
    row(Action::Bench, "bench", "Potting bench", "T"),
    row(Action::Satchel, "satchel", "Satchel", "B"),
    row(Action::Rest, "rest", "Rest", "R"),
    row(Action::Lens, "lens", "Lens", "L"),
    row(Action::Map, "map", "Map", "M"),
    row(Action::Herbarium, "herbarium", "Herbarium", "H"),
    row(Action::Guide, "guide", "Field guide", "N"),
    row(Action::Commissions, "commissions", "Errands", "J"),
    row(Action::Photo, "photo", "Photo mode", "P"),
    row(Action::Help, "help", "Help", "F1"),
    row(Action::Statistics, "statistics", "Frame statistics", "F3"),
    row(Action::Fullscreen, "fullscreen", "Fullscreen", "F11"),
];

/// Every key that can be bound. Esc cannot.
const KEY_NAMES: &str = "\
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 F1 F2 F3 F4 F5 F6 F7 \
    F8 F9 F10 F11 F12 Space Tab Enter Backspace CapsLock ShiftLeft ShiftRight ControlLeft \
    ControlRight AltLeft AltRight ArrowLeft ArrowRight ArrowUp ArrowDown Insert Delete Home End \
    PageUp PageDown Minus Equal BracketLeft BracketRight Backslash IntlBackslash Semicolon Quote \
    Backquote Comma Period Slash Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 \
    Numpad8 Numpad9 NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal \
    NumpadEnter";

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        ACTIONS.iter().map(|row| row.action)
    }

    pub fn id(self) -> &'static str {
        ACTIONS[self as usize].id
    }

    pub fn title(self) -> &'static str {
        ACTIONS[self as usize].title
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub &'static str);

impl Key {
    /// In any letter case.
    pub fn named(name: &str) -> Option<Self> {
        KEY_NAMES
            .split(' ')
            .find(|known| known.eq_ignore_ascii_case(name.trim()))
            .map(Self)
    }
}

/// The keys whose signs differ from layout to layout, with what a US keyboard has on each. The row
/// of digits is not among them: AZERTY types its digits with Shift, but has them on the same keys.
const SIGN_KEYS: [(&str, char); 12] = [
    ("Minus", '-'),
    ("Equal", '='),
    ("BracketLeft", '['),
    ("BracketRight", ']'),
    ("Backslash", '\\'),
    ("IntlBackslash", '<'),
    ("Semicolon", ';'),
    ("Quote", '\''),
    ("Backquote", '`'),
    ("Comma", ','),
    ("Period", '.'),
    ("Slash", '/'),
];
const LETTER_KEYS: usize = 26;
/// Keyboards for the scripts that come after this also carry the letters of a US one.
const LAST_LATIN_LETTER: char = '\u{24f}';

/// What is written on the player's own keys: those of the letters, and then [`SIGN_KEYS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout([char; LETTER_KEYS + SIGN_KEYS.len()]);

impl Default for Layout {
    fn default() -> Self {
        Self(std::array::from_fn(|slot| {
            match slot.checked_sub(LETTER_KEYS) {
                Some(sign) => SIGN_KEYS[sign].1,
                None => char::from(b'A' + slot as u8),
            }
        }))
    }
}

impl Layout {
    fn slot_of(key: Key) -> Option<usize> {
        match key.0.as_bytes() {
            [letter @ b'A'..=b'Z'] => Some(usize::from(letter - b'A')),
            _ => Some(LETTER_KEYS + SIGN_KEYS.iter().position(|(name, _)| *name == key.0)?),
        }
    }

    /// Notes what a key types. A key that was thought to type that gets this one's old letter,
    /// since layouts mostly differ by swapping two.
    pub fn learn(&mut self, key: Key, typed: char) {
        let is_readable = ('!'..=LAST_LATIN_LETTER).contains(&typed) && !typed.is_control();
        let Some(slot) = Self::slot_of(key).filter(|_| is_readable) else {
            return;
        };
        let letter = typed.to_uppercase().to_string().parse().unwrap_or(typed);
        match self.0.iter().position(|&known| known == letter) {
            Some(other) => self.0.swap(slot, other),
            None => self.0[slot] = letter,
        }
    }

    /// As it is written on the key.
    fn label(&self, key: Key) -> String {
        if let Some(slot) = Self::slot_of(key) {
            return self.0[slot].to_string();
        }
        match (key.0.strip_prefix("Arrow"), key.0) {
            (Some(direction), _) => format!("{direction} arrow"),
            (_, "ShiftLeft") => "Shift".to_owned(),
            (_, "ControlLeft") => "Ctrl".to_owned(),
            (_, name) => name.to_owned(),
        }
    }
}

/// The key of each action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keys {
    bound: [Key; ACTIONS.len()],
    /// It is not stored.
    pub layout: Layout,
}

impl Default for Keys {
    fn default() -> Self {
        Self {
            bound: ACTIONS.map(|row| row.default_key),
            layout: Layout::default(),
        }
    }
}

impl Keys {
    pub fn of(&self, action: Action) -> Key {
        self.bound[action as usize]
    }

    /// What is written on an action's key.
    pub fn label(&self, action: Action) -> String {
        self.layout.label(self.of(action))
    }

    pub fn reset(&mut self) {
        self.bound = Self::default().bound;
    }

    /// An action that had this key gets the other's old one, so that none is left without.
    pub fn bind(&mut self, action: Action, key: Key) {
        let old = self.of(action);
        self.bound
            .iter_mut()
            .filter(|bound| **bound == key)
            .for_each(|bound| *bound = old);
        self.bound[action as usize] = key;
    }

    /// Puts the key of each action in place of its `{name}`.
    pub fn fill(&self, text: &str) -> String {
        Action::all().fold(text.to_owned(), |text, action| {
            text.replace(&format!("{{{}}}", action.id()), &self.label(action))
        })
    }
}
