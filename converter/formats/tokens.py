"""Estimating the tokens of a text without a vocabulary. The weights are fitted to o200k_base.

A token is nearly always a word, a number or a run of punctuation. Each of those classes has a bit, so the
places where one starts can be counted by C alone, with the text as one large integer.
"""

from string import ascii_lowercase, ascii_uppercase, digits, punctuation

_PER_RUN, _PER_CHARACTER = 0.95, 0.016
_ASCII = bytes(range(128))


def _bits(byte: int) -> int:
    """An underscore has none, and so parts the words of a name. A number counts twice."""
    character = chr(byte)
    if byte > 127 or character in ascii_lowercase:
        return 0b0000_0001
    if character in ascii_uppercase:
        return 0b0000_0010
    if character in digits:
        return 0b0010_1000
    return 0b1000_0000 if character in punctuation and character != "_" else 0


_BITS = bytes(map(_bits, range(256)))

# What a character adds to its word, in hundredths of a token, by the high byte of its UTF-16 code unit.
_SCRIPTS = (
    (range(0x03, 0x04), 22),  # Greek
    (range(0x04, 0x05), 14),  # Cyrillic
    (range(0x05, 0x07), 18),  # Armenian, Hebrew, Arabic
    (range(0x09, 0x0A), 19),  # Devanagari, Bengali
    (range(0x0A, 0x0C), 27),  # Gurmukhi, Gujarati, Odia, Tamil
    (range(0x0C, 0x0E), 32),  # Telugu, Kannada, Malayalam, Sinhala
    (range(0x0E, 0x0F), 35),  # Thai
    (range(0x10, 0x11), 26),  # Burmese, Georgian
    (range(0x17, 0x18), 55),  # Khmer
    (range(0x1E, 0x1F), 0),  # Vietnamese
    (range(0x20, 0x21), 10),  # dashes and quotes
    (range(0x30, 0x31), 62),  # kana
    (range(0x4E, 0xA0), 76),  # Han
    (range(0xAC, 0xD8), 40),  # Hangul
    (range(0xD8, 0xE0), 70),  # half of an emoji
    (range(0xFF, 0x100), 62),  # full-width forms
)
_OTHER_SCRIPTS = 100  # mostly Latin letters with accents


def _weights() -> bytes:
    weights = bytearray([_OTHER_SCRIPTS] * 256)
    for block, weight in _SCRIPTS:
        weights[block.start : block.stop] = [weight] * len(block)
    return bytes(weights)


_WEIGHTS = _weights()


def estimate(text: str) -> float:
    encoded = text.encode("utf-8", "replace")
    classes = int.from_bytes(encoded.translate(_BITS), "little")
    # A run goes on from the byte before. The shorter shift lets small letters go on from a capital.
    starts = classes ^ (classes & (classes << 8 | classes << 7))
    tokens = _PER_RUN * starts.bit_count() + _PER_CHARACTER * len(text)
    if text.isascii():
        return tokens
    blocks = encoded.translate(None, _ASCII).decode().encode("utf-16-be")[::2]
    return tokens + sum(blocks.translate(_WEIGHTS)) / 100
