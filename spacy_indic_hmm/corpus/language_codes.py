"""Which labels of the language layer are codes of real languages."""

_ISO_639_1 = """
    aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de
    dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia
    id ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo
    lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl
    ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk
    tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu
"""
# South Asian languages that have only a three-letter code.
_ISO_639_3 = """
    anp awa bal bfy bgc bhb bho bns bra brh brx doi gbm gon grt hne hoc kfy kha kok kru lep lus mag
    mai mni mwr new pnb raj sat sck skr syl tcy trp unr xnr
"""
_CODES = frozenset(f"{_ISO_639_1} {_ISO_639_3}".split()) - {"ne"}


def is_language_code(label: str) -> bool:
    """Say whether `label` is an ISO 639-1 code, or the ISO 639-3 code of a South Asian language.

    `ne` does not count: code-mixed corpora and our models use it for named entities, not for
    Nepali.
    """
    return label in _CODES
