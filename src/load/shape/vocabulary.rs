//! The words that people name columns with, in the common languages.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::base::text::folded;
use crate::model::parse::words::is_unspaced;

/// What a word says about its column. Of several words in one name, the earliest here decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    Picture,
    Note,
    /// Something that cards have, and that is never their question or answer.
    Aside,
    Wrong,
    Accept,
    Category,
    Right,
    Option,
    Answer,
    /// A number or id: alone it counts the rows, and with "answer" it points to an option.
    Number,
    Pick,
    Prompt,
    Question,
    /// One side of a vocabulary pair, such as a language.
    Side,
    /// Adds nothing to a name.
    Filler,
}

/// A word that ends in `*` may have any ending. English plurals are implied.
const WORDS: [(Meaning, &str); 15] = [
    (
        Meaning::Picture,
        "picture image img pic photo bild foto imagen imagem immagine illustration afbeelding obraz* zdjecie resim \
         gorsel kep картин* изображени* фото рисунок 图片 圖片 图像 画像 写真 이미지 사진",
    ),
    (
        Meaning::Note,
        "note explanation explain rationale reason feedback fact funfact comment remark info example sentence \
         pinyin romaji furigana reading pronunciation transcription ipa notiz* anmerkung* erklarung* erlauterung* \
         begrundung beispiel* kommentar* explication* remarque commentaire exemple nota explicacion comentario \
         ejemplo explicacao justificativa exemplo spiegazione commento esempio uitleg toelichting wyjasnienie \
         objasnienie komentarz przyklad aciklama ornek magyarazat vysvetleni penjelasan pembahasan объяснени* \
         пояснени* комментари* примечани* пример транскрипция 解析 解释 解釋 说明 說明 备注 備註 例句 拼音 解説 説明 備考 \
         例文 読み よみ 해설 설명",
    ),
    (
        Meaning::Aside,
        "difficulty level type kind point score mark weight time timer limit second duration tag hint author source \
         reference url link date created updated status count lang language locale rating audio video sound pos \
         gender email user week min max minimum maximum submitted verified guid uuid slug deck pack notetype schwierigkeit* stufe typ punkt* \
         tipp quelle autor* datum wortart difficulte niveau indice auteur dificultad nivel tipo punto pista fuente \
         dificuldade ponto dica fonte difficolta livello punti suggerimento trudnosc poziom podpowiedz zorluk \
         seviye puan ipucu tur nehezseg obtiznost сложность уровень тип балл* очки подсказка автор источник время \
         难度 難度 类型 題型 题型 分值 分数 提示 来源 難易度 レベル ヒント 出典 品詞 词性 난이도 힌트",
    ),
    (
        Meaning::Wrong,
        "wrong incorrect false fake bad distractor distraction decoy foil falsch* faux fausse mauvais* \
         incorrect* fals* errad* errone* distrator* errat* sbagliat* fout* bledn* niepoprawn* zla zle yanlis \
         rossz hibas spatn* salah неправильн* неверн* ложн* 错误 錯誤 干扰 不正解 誤答 間違 ダミー 오답",
    ),
    (
        Meaning::Accept,
        "accept accepted acceptable also alternate alias aliases synonym akzeptiert* accepte* aceptad* aceit* \
         accettat* синоним* зачет 別解",
    ),
    (
        Meaning::Category,
        "category categories cat topic subject theme genre round chapter section lesson kategor* thema themen* \
         rubrik fach kapitel lektion runde categor* rubrique matiere sujet chapitre tema materia asignatura \
         assunto disciplina argomento capitulo capitolo onderwerp temat dzial konu ders temakor категори* тема \
         раздел предмет 类别 類別 分类 分類 主题 主題 章节 科目 カテゴリ ジャンル 分野 분류 카테고리 주제",
    ),
    (
        Meaning::Right,
        "correct right true good key solution richtig* korrekt* losung* loesung* bon bonne juste correct* vrai \
         corret* cert* verdader* solucion solucao gabarito giust* esatt* soluzione goed* juist* poprawn* \
         prawidlow* dobra dogru helyes jo megoldas spravn* benar kunci oikea ratt riktig* правильн* верн* 正确 \
         正確 正解 正答 정답",
    ),
    (
        Meaning::Option,
        "option opt op choice alternative alt variant possible possibilities optionen auswahl* moglichkeit* \
         antwortmoglichkeit* alternativ* choix proposition opcion* opcao opcoes opzion* scelt* optie keuze* \
         opcj* wariant* secenek* sik siklar opcio* moznost* pilihan opsi vaihtoehto вариант* варіант* 选项 選項 \
         選択肢 보기 선택지",
    ),
    (
        Meaning::Answer,
        "answer ans response reply back meaning def definition translation capital antwort* bedeutung ubersetzung \
         ruckseite hauptstadt reponse rep traduction signification verso capitale respuesta significado \
         definicion traduccion resposta traducao definicao rispost* significato traduzione definizione antwoord* \
         vertaling odpowiedz* odp tlumaczenie znaczenie cevap* yanit* anlam* ceviri valasz* jelentes odpoved* \
         preklad jawaban svar vastaus raspuns* ответ* відповід* перевод значение определение столица 答案 回答 答え \
         解答 释义 释意 意思 翻译 翻譯 意味 訳 답 뜻",
    ),
    (
        Meaning::Number,
        "number no nr num id index idx position serial letter nummer numero lp sira номер 序号 序號 编号 題號 题号 番号 \
         번호",
    ),
    (Meaning::Pick, "pick picks blanks"),
    (
        Meaning::Prompt,
        "prompt task dare truth challenge action icebreaker starter aufgabe* pflicht wahrheit consigne defi \
         verite reto verdad desafio verdade obbligo sfida zadanie wyzwanie gorev задани* действие правда 任务 大冒险 \
         真心话 お題",
    ),
    (
        Meaning::Question,
        "question ques qn quiz stem statement clue riddle front term word phrase expression vocab vocabulary \
         kanji hanzi country frage* aussage begriff wort vokabel* vorderseite land enonce mot terme recto pays \
         pregunta enunciado palabra termino pais pergunta questao questoes palavra termo domand* quesito parola \
         vraag vragen woord pytani* tresc slowo slowko soru* kelime kerdes* szo otazk* slovo pertanyaan soal \
         fraga sporsmal kysymys intrebare вопрос* питання слово термин страна 问题 問題 题目 題目 题干 題幹 質問 单词 \
         單字 词语 単語 漢字 汉字 질문 문제 단어",
    ),
    (
        Meaning::Side,
        "english german french spanish italian portuguese russian polish turkish dutch swedish norwegian danish \
         finnish czech hungarian greek latin arabic hebrew hindi chinese japanese korean vietnamese thai \
         indonesian ukrainian romanian kana hiragana katakana en eng de fr es it pt ru pl tr nl ja jp zh ko \
         englisch deutsch franzosisch spanisch italienisch latein anglais francais allemand espagnol ingles \
         espanol aleman frances italiano inglese portugues polski angielski niemiecki turkce ingilizce almanca \
         nederlands engels svenska magyar angol cesky anglicky английский русский немецкий 中文 英文 英语 英語 日本語 \
         日语 한국어 영어",
    ),
    (Meaning::Filler, "text txt string name title value content body label list the of 文 本"),
];

struct Index {
    whole: FxHashMap<String, Meaning>,
    /// By their first byte.
    stems: FxHashMap<u8, Vec<(String, Meaning)>>,
    /// Words of scripts without spaces, which are looked for anywhere in a name.
    unspaced: Vec<(String, Meaning)>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut index = Index { whole: FxHashMap::default(), stems: FxHashMap::default(), unspaced: Vec::new() };
    for (meaning, words) in WORDS {
        for word in words.split_whitespace() {
            if word.ends_with('*') {
                let stem = plain(word);
                index.stems.entry(stem.as_bytes()[0]).or_default().push((stem, meaning));
            } else if word.starts_with(is_unspaced) {
                index.unspaced.push((plain(word), meaning));
            } else {
                index.whole.entry(plain(word)).or_insert(meaning);
            }
        }
    }
    index
});

/// Folded, with the Turkish and Polish letters that have no accent to take off.
pub fn plain(word: &str) -> String {
    if word.is_ascii() { folded(word) } else { folded(word).replace('ı', "i").replace('ł', "l") }
}

/// `word` is `plain`.
pub fn meaning_of(word: &str) -> Option<Meaning> {
    if word.starts_with(is_unspaced) {
        let held = INDEX.unspaced.iter().filter(|(known, _)| word.contains(known.as_str()));
        // A long run that holds a known word is a sentence.
        return held.map(|(_, meaning)| *meaning).min().filter(|_| word.chars().count() <= 6);
    }
    let singular = word.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(word);
    let whole = INDEX.whole.get(word).or_else(|| INDEX.whole.get(singular));
    let by_stem = || {
        INDEX
            .stems
            .get(word.as_bytes().first()?)?
            .iter()
            .filter(|(stem, _)| word.starts_with(stem.as_str()))
            .max_by_key(|(stem, _)| stem.len())
    };
    whole.copied().or_else(|| Some(by_stem()?.1)).or_else(|| compound(word))
}

/// Two known words run together, as in `wronganswer`.
fn compound(word: &str) -> Option<Meaning> {
    let halves = word.char_indices().skip(4).map(|(at, _)| word.split_at(at));
    halves.filter(|(_, second)| second.len() > 3).find_map(|(first, second)| {
        let second = INDEX.whole.get(second).or_else(|| INDEX.whole.get(second.strip_suffix('s')?))?;
        Some(*INDEX.whole.get(first)?.min(second))
    })
}
