const CONFIGURATIONS = String.raw`(?:config|option|combination|конфиг|вариант|комбинаци)\S*`;
/** The start of "Configurations that survive". */
const THOSE = String.raw`${CONFIGURATIONS} (?:(?:that|which|were|did|do|которые|не) )*`;

/** The sections that the format knows, by how their headings start, in English and Russian. The first match counts. */
const TOPICS = {
  unexpected: /^(?:unexpected surviv|неожиданн)/,
  eliminated: new RegExp(
    `^(?:eliminat(?!\\S* (?:risk|hypothes))|ruled out|what (?:did not survive|fell|was eliminated)|что (?:отсе|отпа|не выжи)|(?:rejected|discarded|excluded|killed|dropped|non-viable) ${CONFIGURATIONS}|отсеянн|исключ[её]нн|выбывш|отброшенн|отпавш|(?:отклон[её]нн|отвергнут)\\S* ${CONFIGURATIONS}|${THOSE}(?:eliminated|rejected|ruled out|not surviv|fail(?!ure)|отпа[лв]|отсе|выбы|исключ|не прош))`,
  ),
  survivors: new RegExp(
    `^(?:surviv|(?:${THOSE})?not (?:eliminated|rejected|ruled out)|(?:final|the) survivors|what survive|что выжил|выживш|уцелевш|(?:remaining|viable|оставшиеся|прошедшие|жизнеспособные) ${CONFIGURATIONS}|${THOSE}(?:surviv|remain(?:ing)?$|выжи|прош|остал))`,
  ),
  pairs: /^(?:incompatib|pairwise|несовместим)/,
  consistency:
    /^(?:consistency|cross-consistency|проверка (?:согласованности|совместимости|консистентности))/,
  space:
    /^(?:configurations\b|configuration (?:space|matrix|table|grid|options|candidates|comparison)|solution space|morphological|пространство (?:конфигураций|решений)|конфигураци(?:и|онное))/,
  dimensions:
    /^(?:(?:decision|design|key|solution) dimensions(?:$| \()|dimensions\b|измерения|размерности|оси(?!\p{L}))/u,
  update:
    /^(?:(?:recommended |proposed )?hl (?:update|change|amendment)|(?:рекомендации|обновлени|правки|изменения).{0,30} hl|amendment proposals)/,
  hypotheses: /^(?:\S+ ){0,2}(?:hypothes[ei]s|гипотез)/,
  superseded: /^(?:superseded decisions|(?:замен[её]нн|отмен[её]нн)ые решения)/,
  decision:
    /^(?:(?:key|new|final|design|research|architectur\S+|technical|принятые|ключевые|новые|итоговые|основные|архитектурные|технические) )?(?:decisions?\b(?! (?:matrix|tree|criteria|drivers|needed|required|pending|for the owner))|решения)/,
  question:
    /^(?:(?:open|unresolved|unanswered|outstanding|remaining) questions|questions(?:$| for (?:the )?(?:owner|user|coordinator))|(?:открытые|нереш[её]нные|оставшиеся) вопросы|вопросы$)/,
  fact: /^(?:fact candidates|кандидаты в факты|факты?[- ]кандидат)/,
  insight: /^(?:strategic (?:session )?(?:insights|signals)|insights\b|стратегические|инсайты)/,
  thread: /^(?:open threads|открытые (?:нити|темы|направления|треды|ветки|линии))/,
  recommendation: /^(?:(?:final )?recommendation\b|рекомендация)/,
  verdict: /^(?:(?:final|review|overall|итоговый) )?(?:verdict|вердикт)/,
  findings: /^(?:findings$|находки$)/,
  other:
    /^(?:findings map|iteration status|checkpoint|conclusion|research context|briefing|статус итерации|заключение|карта находок|контекст)/,
};

/** Weaker signs, further on in a heading. They count only outside every known section. */
const MENTIONS = {
  hypotheses:
    /^(?:\S+ )?(?:status|verdict|result|outcome|summary|статус|вердикт|результат|итог).*(?:hypotheses|гипотез)/,
  configurations: /configuration|конфигураци/,
  decision:
    /^(?:consolidated|summary of|iteration \d+|what we|исследовательские|сводка|что) (?:decisions|decided|решения|решений|решили)(?: \(.*)?$/,
};

export type Topic = keyof typeof TOPICS | keyof typeof MENTIONS;

const NUMBERING =
  /^\P{L}*(?:(?:[ivx]{1,4}|(?:(?:part|section|часть|раздел) )?\p{L}|(?:part|section|часть|раздел) \d+)[.)] )?\P{L}*/u;

function finder(patterns: Partial<Record<Topic, RegExp>>) {
  const entries = Object.entries(patterns) as [Topic, RegExp][];
  return (heading: string): Topic | undefined => {
    const words = heading
      .slice(0, 120)
      .toLowerCase()
      .replace(NUMBERING, "")
      .replace(/[:\s]+$/, "");
    // "C2: Hypothesis check" is a finding's own title.
    if (/^\p{L}{1,2}\d/u.test(words)) return undefined;
    return entries.find(([, pattern]) => pattern.test(words))?.[0];
  };
}

export const topicOf = finder(TOPICS);
export const topicMentioned = finder(MENTIONS);
