"""How writers of each language put its sounds into roman letters.

The Indian scripts are laid out alike in Unicode, so every table of letters is in Devanagari.
"""

import unicodedata
from dataclasses import dataclass, replace

Chances = dict[str, float]
"""A weight or a probability for each roman spelling."""
Table = dict[str, Chances]

DEVANAGARI = 0x900


def _table(text: str) -> Table:
    """Read "key spelling:weight ...", with commas between keys. A dash is no letter at all."""
    rows = (row.split() for row in unicodedata.normalize("NFD", text).split(","))
    return {
        key: {s.partition(":")[0].strip("-"): float(s.partition(":")[2] or 1) for s in spellings}
        for key, *spellings in rows
    }


@dataclass(frozen=True)
class Orthography:
    """The roman spellings of one language's letters, with a weight for each spelling.

    Among `vowels`, the key "a" is the inherent vowel, and "ah" is the inherent vowel before ह.
    """

    script: int
    """The first code point of the script's Unicode block."""
    consonants: Table
    vowels: Table
    final_vowels: Table
    """Vowel spellings that differ at a word's end. A key with an anusvara spells the nasal too."""
    chat: Table
    """Spellings that no rule gives, by the word in its own script."""
    nasal: Chances
    """The spellings of an anusvara, unless a labial consonant follows."""
    drops_schwas: bool = True
    sounded_after: str = ""
    """The consonants after which a word's last inherent vowel may or may not be sounded."""
    sounded_in_clusters: str = "यरव"
    """The consonants after which a word's last inherent vowel is sounded, if they end a cluster."""


HINDI = Orthography(
    script=DEVANAGARI,
    consonants=_table("""
        क k, ख kh, ग g, घ gh g:.05, ङ n, च ch, छ ch chh:.6, ज j z:.08, झ jh j:.2, ञ n, ट t, ठ th,
        ड d, ढ dh d:.15, ण n, त t, थ th, द d, ध dh d:.05, न n, प p, फ f ph:.7, ब b, भ bh b:.05, म m,
        य y, र r, ल l, ळ l, व v w:.9, श sh s:.1, ष sh s:.1, स s, ह h, क़ k q:.3, ख़ kh, ग़ g gh:.1,
        ज़ z j:.7, ड़ d r:.2, ढ़ dh d:.4 rh:.1, फ़ f, ज्ञ gy, च्छ cch ch:.8 chh:.4 chch:.1,
        च्च cch ch:.7
    """),
    vowels=_table("""
        a a -:.14, ah a e:.5 -:.15, ा a aa:.55, ि i -:.01 e:.02, ी i ee:.7, ु u -:.04 o:.03,
        ू u oo:.7, ृ ri, े e -:.03, ै ai e:.2 ae:.03, ो o, ौ au o:.5 ou:.1, ॉ o, ॅ e, ् -
    """),
    final_vowels=_table("""
        a a, ा a aa:.03, ी i ee:.04, ू u oo:.2, े e ey:.01, ै ai e:.1 ae:.01 ei:.01,
        ें e ein:.5 en:.3 ei:.05 ai:.03, ों o on:.7, ीं i in:.5, ैं ain ai:.8 e:.1,
        ूं u un:.5 oon:.4 oo:.1, ां a an:.7 aan:.2 aa:.1
    """),
    # Without these spellings, the romanizer's EM would credit "pe" to पी, and "main" to मैं alone.
    chat=_table("""
        भी b v bi, नहीं ni nai nh nhi, की k, कि k ke, का k, यह ye yeh y, वह wo vo woh, वे wo vo,
        तो toh tho, बहुत bohot bhot bahot bht, क्यों kyu kyun q, और or aur, रहा ra, रही ri, हो h,
        क्योंकि kyuki kyunki, चाहिए chaiye, लिए lie, हम hum, हमें hume, हमारे humare, हमने humne,
        पर pe p per, में main m mn may, मैं me m mein, है h hy ha hay, हैं h hn, ही he, के k kay,
        से s say, ने n, आप app, जी g, कर ker, इस iss, उस uss, सब sub, बस bus, सच such, पास pass,
        किया kia, दिया dia, लिया lia, क्या kia, अरे arey arre, मैंने mene, कैसे kese, ऐसे ese,
        हूं hu, हूँ hu
    """),
    nasal={"n": 1, "": 0.08},
)

MARATHI = replace(
    HINDI,
    consonants=HINDI.consonants
    | _table("झ z jh:.6 zh:.25, ज j, ज्ञ dny gy:.1, ऱ r, व v w:.6, ड़ d, ड d, छ ch chh:.4"),
    vowels=HINDI.vowels | _table("ah a -:.1, ा a aa:.25, ी i ee:.15, ू u oo:.1, ॅ a, ै ai"),
    final_vowels=_table("a a, aं a -:.25, ा a aa:.04, ी i ee:.01, ू u oo:.02"),
    chat=_table("""
        आहे ahe aahe ahai ay he, आहेत ahet aahet, नाही nai ny nhi nay, काय kai ky, पण pn, तर tr,
        मध्ये madhe mdhe madhi, मी me, खूप khup, मला mla, तुम्ही tumi, आम्ही ami, आणि ani n, की ki,
        म्हणून mhanun mnun, म्हणजे mhanje manje, पाहिजे pahije payje, छान chan chhan, तू tu
    """),
    sounded_in_clusters="यरवचतठटदधषणनमग",
)

BENGALI = Orthography(
    script=0x980,
    consonants=HINDI.consonants
    | _table("""
        ङ ng, च ch c:.25, छ ch s:.3 chh:.25 c:.15, च्छ cch ch:.5 chh:.3 ss:.3 cc:.3, ज j z:.06,
        य j z:.04, य़ y -:.3, ्य -:1 y:.4, ्ब -:1 b:.3 w:.3, भ bh v:1.3, श sh s:.6, ष sh s:.8,
        स s sh:.15, ड़ r, ढ़ r rh:.2, क्ष kkh kh:.6, ज्ञ gg g:.5 gy:.3, थ th t:.1, ठ th t:.15
    """),
    vowels=_table("""
        a o a:.14 -:.05, ा a aa:.03 -:.03, ि i, ी i ee:.03, ु u, ू u, ृ ri, े e a:.08 -:.02, ै oi,
        ो o, ौ ou, ् -
    """),
    final_vowels=_table("a o, ा a, े e a:.06, aं ong, ां a ang:.5, िं ing"),
    chat=_table("""
        আর r ar, আমার amr, তোমার tmr, তুমি tmi, কেন kno keno, কে k, যে j, তো toh, এর r, একটা akta,
        একটু aktu, এত ato, এখন akhon ekhn, কোন kono, কোনো kno, নেই nai, হয় hoi, যায় jai, না naa,
        জন্য jonno jnno, ভালো vlo, ভাল valo bhalo, বড় boro, ছোট choto, মত moto, কত koto, আপনার apnr
    """),
    nasal={"ng": 1, "n": 0.3},
    sounded_after="लबछत",
    sounded_in_clusters="".join(map(chr, range(ord("क"), ord("ह") + 1))),
)

TELUGU = Orthography(
    script=0xC00,
    consonants=HINDI.consonants
    | _table("""
        त t th:.9, द d dh:.55, थ th dh:.1, ध dh d:.3, व v w:.08, श s sh:.8, ज j, ऱ r, ज्ञ gn,
        च्च ch cch:.5 chch:.15, त्त th tt:.7 tth:.3, द्द dd ddh:.3 dh:.2, प्प pp p:.3, न्न nn n:.25,
        ल्ल ll l:.2, ळ्ळ ll l:.2, ळ्ल ll l:.1, क्क kk k:.2, ट्ट tt t:.3, व्व vv v:.5, य्य yy y:.6
    """),
    vowels=_table("""
        a a -:.02, ा a aa:.25, ि i, ी i ee:.7 e:.2, ु u -:.03, ू u oo:.35, ृ ru ri:.5, ॆ e,
        े e ee:.03 ey:.02 a:.03, ै ai ay:.1, ॊ o, ो o oo:.03, ौ ou au:.5 ow:.3, ् -
    """),
    final_vowels=_table("ा a aa:.2, ी i ee:.15, े e ey:.3, aं am, ां am aam:.1, ॆं em, ें em, िं im"),
    chat=_table("""
        ఈ e ee, ఆ a aa, మీ me mee mi, నీ ne nee ni, నువ్వు nuv nv nuvu, ఏం em m, ఏమి emi, ఏ a ye e,
        కూడా kuda, చాలా chala, ఉంది vundi, ఏంటి enti, నేను nen, కదా kada kadha, మీద meeda medha
    """),
    nasal={"n": 1, "m": 0.03},
    drops_schwas=False,
)
