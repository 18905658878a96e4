import type { HypothesisStatus } from "../types";

const TESTED =
  "(?:re-?)?(?:tested|checked|measured|researched|investigated|examined|explored|addressed|evaluated|assessed|verified|visited|covered|attempted|run)";

/** `@` stands for a letter and `*` for any ending. Where phrases overlap, the one that starts first counts, then the one listed first. */
const WORDS: [HypothesisStatus, string][] = [
  [
    "deferred",
    `defer*|postponed|parked|shelved|on hold|paused|skipped|backlog|blocked|later$|(?:next|future) iter*|(?:^|planned )for iter*|iter* ?\\d+ scope|not assigned|not re-?(?:tested|checked|examined|visited|evaluated)
    |out[- ]of[- ]scope (?:for|in|of|this)|not in (?:[-a-z'’\\d]+ ){0,2}(?:scope|focus)|(?:outside|not(?: in| part of)?) this iter*|not ${TESTED} (?:in )?(?:this|here|iter*)
    |(?:moved|left|pushed) (?:to|for) (?:iter*|phase|next|later)|carr(?:y|ied)[- ](?:over|forward|to)
    |отлож*|вынесен[ао]? в|отклад*|перенес*|перенос(?:ится)?|заблокирован*|пропущен*|вне (?:фокуса|@+ (?:этой )?итерации)|не в (?:фокусе|скоупе|этой итерации)|следующ* итераци*`,
  ],
  [
    "open",
    `(?:re-?)?open(?:ed)?|new(?! @)|new hypothesis|pending|todo|tbd|tbc|proposed|assumed|unresolved|unanswered|awaiting|undecided|undetermined|unknown$|draft$|not yet$|no (?:data|verdict)|no evidence yet
    |un(?:tested|verified|validated|confirmed|proven|checked|testable|verifiable|measured|examined|explored)|insufficient (?:data|evidence)|not enough (?:data|evidence)
    |(?:needs?|requires?|awaiting|awaits)[- ](?:@+ ){0,2}(?:research|validation|test*|verification|data|evidence|investigation|confirmation|proof|measurement|experiment|benchmark*|spike|input|check*)
    |^(?:confirm|verify|validate) (?:with|in|on|by|during)|to (?:be )?(?:test*|verif*|validat*|confirm*|research*|check*|investigat*)|(?:not|never|cannot|can['’]t)[- ](?:yet |be |been )?(?:${TESTED}|testable|started|resolved)
    |открыт(?:а|о|ая|ой|ый)?|нов(?:ая|ое|ый)(?! @)|новая гипотеза|не ?провер*|не (?:исследов|тестир|протестир|рассматр|рассмотр|изуч|измер|оценив|затраг|определ)*|неизвестно|предположение|проверить|ожидает$|(?:нет|недостаточно|мало) данных
    |(?:требует*|нуждается в|подлежит|нуж(?:ен|н*)|надо|необходим*|ожидает|ждет|предстоит|не удалось|невозможно|нельзя) (?:@+ )?(?:провер*|исследов*|подтвер*|валидац*|тест*|замер*|эксперимент*|данные)|к проверке`,
  ],
  [
    "testing",
    `testing(?! (?:confirm|refut|support|disprov))|in[- ](?:progress|research|test)|under (?:test|investigation|review)|being (?:${TESTED}|validated|confirmed)|investigating|researching|ongoing|wip
    |проверяется|тестируется|исследуется|в работе|в процессе(?! (?!провер)@)|(?:на|в) (?:проверке|исследовании)|идет проверка`,
  ],
  [
    "partial",
    `partial*|partly|in part|^part(?= confirm)|mostly|largely|broadly|generally|moderately|narrowly|almost|not (?:quite|exactly)|sort of|yes-ish|bounded support|under (?:@+ )?(?:assumption|condition)*|somewhat|(?:seems|appears)(?! (?:in|on|at) )|overstated|limited support|50/50|necessary but not sufficient|mixed|half|semi|conditional*|qualified|provisional*|tentative*|preliminar*|directional*|indirectly|weak(?:ly|ened)?
    |split(?! into)|doubtful|(?:un)?likely|lean(?:s|ing)|probabl*|plausibl*|possibly|ambiguous|nuanced?|depends|yes and no|in (?:theory|principle)
    |with (?:@+ ){0,2}(?:caveat*|condition*|reservation*|qualifi*|limit*|exception*|constraint*|correction*)|only (?:if|for|when|in|under|on|with)
    |частич*|почти(?! (?:на|в|для) )|половина|не совсем|возможно$|правдоподобн*|ограниченно|преимущественно|на [1-8]\\d ?%|похоже|спорн*|под вопросом|по большей части|отчасти|наполовину|условн*|в основном|в теории|(?:мало)?вероятн*|скорее(?! наоборот)|предварительн*|косвенн*|слабо|смешанн*|неоднозначн*|зависит|и да,? и нет|не полностью|не до конца
    |с (?:@+ )?(?:оговорк*|ограничени*|услови*|нюанс*|исключени*)|при условии|(?:только|лишь) (?:для|при|если|в|на)`,
  ],
  ["inconclusive", "inconclusive"],
  [
    "dropped",
    `drop$|dropped|withdrawn|abandoned|cancell?ed|removed|discarded|retired|retracted|moot|obsolete|irrelevant|unnecessary|inapplicable|out[- ]of[- ]scope|descoped|void|not pursued|won['’]t (?:test|do|pursue)|n[/.]?a|н/п
    |(?:not|no longer) (?:needed|relevant|applicable|required|necessary|applies|matters)
    |снят*|снимается|отменен*|отброшен*|отозван*|удален[ао]?|устарел*|отпал*|не ?(?:актуальн|релевантн)*|(?:потерял|утратил)* (?:актуальность|смысл)|не нужн*|не требуется|не ?применим*|вне (?:скоупа|scope|рамок)`,
  ],
  [
    "superseded",
    "superseded|superceded|replaced|subsumed|absorbed|merged|(?:split|folded) into|duplicate of|(?<!not )covered by|obsoleted by|слит[аоы]? с|заменен*|замещен*|вытеснен*|поглощен*|объединен[аоы]?|разделен[ао]? на",
  ],
  [
    "refined",
    `refined?|updated$|reframe|revised|reframed|reformulated|redefined|reinterpreted|recast|rescoped|reshaped|modified|amended|adjusted|narrowed|(?:extended|expanded)(?! (?:test|trial|run|search|research|analysis|benchmark)*)|broadened|reworded|corrected|restated|sharpened|clarified|evolved|transformed
    |needs? (?:refinement|revision|reframing|rewording)|(?:уточн|(?:видо)?измен|дополн|суж|расшир|пересмотр|переосмысл)ен(?:[аоы]|н?ая)?|переработан*|(?:переформулир|скорректир|модифицир|трансформир)ован[аоы]?|доработан*|уточняется|(?:требует|нуждается в) (?:уточнени|переформулир)*`,
  ],
  [
    "refuted",
    `(?:confirmed|prove[dn]|verified|shown) (?:to be |as )?(?:false|wrong|incorrect)|refute[ds]?|opposite (?:is |was )?(?:true|holds|confirmed)|no (?:support|evidence) found|not (?:observed|reproduced)|inverted|eliminated|unfounded|(?:in|not )feasible|not (?:viable|borne out|the cause)|overturned|rejected|disprove[dn]|falsified|invalid(?:ated)?|disconfirmed|contradict(?:s|ed)|debunked|busted|denied|ruled out|unsupported
    |false|untrue|wrong|incorrect|negative|fail(?:s|ed)?(?! to)
    |подтверждено обратное|подтверждений нет|не (?:нашл|получил)* подтверждени*|неподтвержден[ао]?|не (?:выполняется|воспроизв*|прошл* провер*)|ложь|исключен[ао]?|опроверг*|отверг*|отклонен[аоы]?|фальсифицирован*|несостоятельн*|провал(?:ен|ил)*|неверн*|ложн*|ошибочн*`,
  ],
  [
    "confirmed",
    `(?:re|pre)?confirm(?:s|ed)?|support(?:s|ed)|approved|adopted|validated|verified|prove[dn]|accepted|(?:re)?affirmed|upheld|holds?|held|justified|corroborated|substantiated|strengthened|reinforced|established|demonstrated|sustained|survive[sd]|stands
    |true|correct|valid|pass(?:ed)?|подтв|подтвер(?:жден(?!и)*|жда*|ди*)|(?:нашл|получил)* подтверждение|утвержден[ао]?|(?:валидир|верифицир)ован*|доказан*|обоснован[ао]?|принят[ао]?|усилен[ао]?|устоял*|выдержал*|оправдал*|поддержан*|верн[ао]|истинн[ао]|справедлив[ао]`,
  ],
];

const alternatives = WORDS.map(
  ([, words]) => `(${words.replace(/\n\s*/g, "").replaceAll("*", "@*").replaceAll("@", "[a-zа-я]")})`,
);
const ANY_WORD = new RegExp(`(?<!\\p{L})(?:${alternatives.join("|")})(?!\\p{L})`, "gu");
/** These describe the word that follows them, as in "false positives", unless that word goes on with the verdict. */
const EVERYDAY =
  /^(?:true|false|(?:in)?valid|(?:in)?correct|wrong|negative|failed|pass(?:ed)?|(?:ложн|неверн|ошибочн)[ыо]\p{L}+) (?!(?:for|in|on|at|as|by|if|per|but|and|with|when|only|under|since|because|after|all|now|premise|assumption|result)\b)[\p{L}\d]/u;

export interface StatusWord {
  status: HypothesisStatus;
  index: number;
  end: number;
}

/** The words of a lower-case text that name a status. */
export function statusWords(text: string): StatusWord[] {
  const words: StatusWord[] = [];
  // Not matchAll, which would copy this large pattern for each text.
  for (let match; (match = ANY_WORD.exec(text));) {
    const status = WORDS[match.slice(1).findIndex(Boolean)]?.[0] ?? "unknown";
    if (!EVERYDAY.test(text.slice(match.index)))
      words.push({ status, index: match.index, end: ANY_WORD.lastIndex });
  }
  return words;
}

const MARKS: [HypothesisStatus, RegExp][] = [
  ["confirmed", /[✅🟢🟩👍✔✓☑]|^\P{L}*(?:yes|да)(?!\p{L})/u],
  ["refuted", /[❌🔴🟥👎✗✘✖⛔]|^(?:no|нет)(?=$|[,.:;]| [-–—(])/u],
  ["partial", /[🟡🟨🟠⚠🔶◐±]/u],
  ["refined", /🔄/u],
  ["deferred", /[⏸⏭]/u],
  ["testing", /[🔬🧪]/u],
  ["open", /[⬜❓⏳🆕]|^\?$/u],
];

/** The statuses that a text's emoji, or its bare yes or no, stand for. */
export const statusMarks = (text: string) =>
  MARKS.filter(([, mark]) => mark.test(text)).map(([status]) => status);

const SHORTCODES: Record<string, string> = {
  white_check_mark: "✅",
  heavy_check_mark: "✅",
  green_circle: "🟢",
  x: "❌",
  red_circle: "🔴",
  yellow_circle: "🟡",
  warning: "⚠",
};

/** A wording in the one spelling that the lists above use. */
export const fold = (label: string) =>
  label
    .slice(0, 400)
    .toLowerCase()
    .replace(
      /:([a-z_]+):/g,
      (code, name: string) => (Object.hasOwn(SHORTCODES, name) && SHORTCODES[name]) || code,
    )
    .replace(/[⇒➜➔➡⟶]|[-=]+>/g, "→")
    .replace(/\bw\/ ?(?!o\b)/g, "with ")
    .replace(/(доп|частич|подтв)\./g, "$1")
    .replaceAll("_", " ")
    .replaceAll("ё", "е");
