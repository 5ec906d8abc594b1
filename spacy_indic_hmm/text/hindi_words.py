"""Frequent Hindi words, in their usual spellings.

If two roman words have the same spelling key, `norms.py` uses the one that is listed first.
"""

# ruff: noqa: SIM905

FUNCTION_WORDS = """
    मैं मुझे मुझ मैंने मेरा मेरी मेरे हम हमें हमने हमको हमारा हमारी हमारे तू तुझे तूने तेरा तेरी तेरे तुम
    तुम्हें तुमने तुमको तुम्हारा तुम्हारी तुम्हारे आप आपने आपको आपसे आपका आपकी आपके अपना अपनी अपने खुद
    मुझसे मुझको हमसे तुमसे यह ये वह वो वे यही वही इस उस इन उन इसी उसी इसे उसे इन्हें उन्हें इसने उसने
    इन्होंने उन्होंने इसको उसको इनको उनको इससे उससे इनसे उनसे इसमें उसमें इनमें उनमें इसका इसकी इसके उसका
    उसकी उसके इनका इनकी इनके उनका उनकी उनके जो जिस जिन जिसे जिन्हें जिसने जिससे जिसमें जिसका जिसकी जिसके
    जिनका जिनकी जिनके कौन क्या किस किसी किसे किसने कोई कुछ सब सभी हर एक ऐसा ऐसी ऐसे जैसा जैसी जैसे वैसे
    कैसा कैसी कैसे इतना इतनी इतने कितना कितनी कितने बहुत अब जब तब कब अभी कभी तभी यहाँ वहाँ जहाँ कहाँ कहीं
    क्यों फिर का की के को ने से में पर पे तक लिए लिये द्वारा साथ बाद पहले वाला वाली वाले और या व एवं तथा
    लेकिन मगर परंतु किंतु बल्कि कि अगर यदि तो क्योंकि इसलिए जबकि ताकि भी ही न ना नहीं मत जी सा सी
    है हैं हूँ हो था थी थे थीं हुआ हुई हुए होगा होगी होंगे होता होती होते होना होने रहा रही रहे गया गई गए गयी
    गये जा जाता जाती जाते सकता सकती सकते चाहिए कर करता करती करते करना करने करें किया दिया लिया
""".split()

ROMAN_FUNCTION_WORDS = """
    main mujhe mujh mujhse mujhko maine mera meri mere hum hume humne humko humse hamara hamari
    hamare tu tujhe tune tera teri tere tum tumhe tumne tumko tumse tumhara tumhari tumhare aap apne
    aapne aapko aapse aapka aapki aapke apna apni khud ye wo yahi wahi isi usi ise usey inhe unhe
    isne usne inhone unhone isko usko inko unko isse usse inse unse isme usme iska iski iske uska
    uski uske inka inki inke unka unki unke jo jis jin jise jisne jiska jiski jiske kaun kya kis
    kisi kise kisne koi kuch sab sabhi har ek aisa aisi aise jaisa jaisi jaise waise kaisa kaisi
    kaise itna itni itne kitna kitni kitne bahut ab jab tab kab abhi kabhi tabhi yahan wahan jahan
    kahan kahin kyun phir ka ki ke ko ne se me par pe tak liye saath baad pehle wala wali wale aur
    ya lekin magar balki agar to kyunki isliye jabki taki bhi hi na nahi mat ji sa si hai hun ho tha
    thi hua hui hue hoga hogi honge hota hoti hote hona hone raha rahi rahe gaya gayi gaye ja jata
    jati jate sakta sakti sakte chahiye kar karta karti karte karna karne kare kiya diya liya
""".split()

ROMAN_CONTENT_WORDS = """
    accha acchi acche aaj aadmi aakhir aana aane aao aaram aata aati aate aaya aaye aayega aayi aage
    aankh aasan aawaz abe alag andar arre aukaat baap baar baare baat baatein baccha bacche bada
    badi bade badhiya badla bahar baki bakwas bana banana banda bas bata batao bekaar behen beta
    beti bhagwan bhai bhaiya bharat bhool bilkul bimar bol bola bolo bura chal chala chale chalega
    chalo chalta chahta chahte chai cheez chhod chhota chhoti chor chup daal dar dard dekh dekha
    dekho dekhna desh dega dena dhanyavaad dhoond dhyan dikh dikha dil dimag din dost dosti duniya
    dur dusra dusri dusre gaali gaana gaadi gaon galat galti garam gareeb ghar ghanta gussa haan
    haath haal hamesha hamla hawa idhar insaan intezaar izzat jaan jaana jaane jaao jaaye jaayega
    jaayegi jaayenge jagah jaldi janta jawab jawan jeet jhoot kam kaam kaafi kal kaha kahani karega
    karenge karke karo kehna kehta kehte khaana khabar kharab khatam khel khilaaf khoon khush khushi
    kitab kutta ladka ladki ladke ladkiyan lag laga lagta lagti lena log logo maa maaf maar mahina
    man matlab mast maza mazaak mehnga mil mila milega mushkil naam naya nayi naye nazar neend nikal
    paas paani paisa paise pagal pakka pareshan pasand pata pehla pehli peeche pyaar pyaara pyaari
    pooch poora poori purana raat raasta rahega raho rakha rakho rehna rehta roz saaf saal saala
    saale saamne saara saare sach sahi samajh samay sarkar sasta sawal seedha shaadi shaam shaheed
    shayad shukriya shuru sirf soch socha subah sun suna suno sundar taraf tarah theek thoda thodi
    thanda udhar upar wapas waqt warna yaad yaar zara zaroor zaroorat zindagi zyada haar paar kaar
    saab maan maat maal baal bal daam dam chaal chaar saat daant raaz kaash jaal paal taar maana
    mana baan ban
""".split()

ENGLISH_LOOKALIKES = """
    are too see use door age soon bad arm bar lie sale bare ham bat thee ate bee gram rat humane mar
    ache vale mph glee app skate sham matt anne jane anna sara sammy jan aye karate puree zit apse
    rasta rho
""".split()
"""English words that have the spelling key of a Hindi word above."""
