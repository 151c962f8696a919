"""What people call the numbered renegades. A name follows from the id alone, so it never changes.

The initials run through the alphabet, which shows table order and tells figures apart at a glance.
"""

from functools import lru_cache

_ALPHABETS = (
    "Arrek Bexa Corm Dunmo Esk Fenk Grell Hobb Irsa Jurg Kesh Lurn Mawk "
    "Nyle Orm Pell Quob Rusk Sull Tovik Ulm Vetch Wrenk Xeb Yarl Zenk",
    "Ansk Brull Crake Dovv Edda Frask Gault Hesk Ilm Jessup Korva Lisk Murn "
    "Nokk Ovra Prell Quill Renk Skarn Teck Urda Vosk Wulm Xarn Yeska Zull",
    "Aldo Birk Cull Derva Elko Fulk Gisk Harl Ivrek Jolm Krenn Loda Mirsk "
    "Nessa Osk Purl Quarn Rilka Senk Thole Usk Varl Wick Xul Yorn Zeska",
)
_NAMES = " ".join(_ALPHABETS).split()


@lru_cache(maxsize=1024)
def given_name(renegade_id: str) -> str:
    """One word, which no other id has: `Dunmo` for `r4`, and `Dunmo-2` for `r82`."""
    lap, place = divmod(int(renegade_id[1:]) - 1, len(_NAMES))
    return f"{_NAMES[place]}-{lap + 1}" if lap else _NAMES[place]
