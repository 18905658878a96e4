import { fold, tokens } from "@/lib/projects/search/words";

/** One word in common between two texts of five words each, or two between two of ten. */
export const RELATED = 0.2;
const STEM_LETTERS = 5;

/** The words of any question or decision, whatever it is about. */
const COMMON = new Set(
  fold(`a about after all also an and any are as at be because been before best better between but by can choose
  could decide decision did do does each for from get go good has have how i if in instead into is it its keep make
  may more most move much must need new no not now of off on one only or other our out over own pick replace rather
  should so some stay still switch take task than that the their them then there these they this to under until up
  us use used using versus vs was we were what when where whether which while who why will with without worth would
  yes you your
  а без бы быть в вместо во выбрать да для до если же за и из или использовать к как какая какой ли лучше мы на нам
  наш не нет нужно о об от перейти по при с со стоит то у что это`).split(/\s+/),
);

/** A text's telling words. Their first letters stand for all their forms. */
export const subjectOf = (text: string) =>
  new Set(
    [...tokens(fold(text))]
      .filter((word) => !COMMON.has(word) && !/^(?:\d+|[a-z])$/.test(word))
      .map((word) => word.replace(/(?<=\p{L}{3})s$/u, "").slice(0, STEM_LETTERS)),
  );

/** From 0 to 1: the cosine of two sets of words. Unlike a search's score, it needs no other texts to compare with. */
export function relatedness(a: Set<string>, b: Set<string>): number {
  const shared = [...b].filter((word) => a.has(word)).length;
  return shared && shared / Math.sqrt(a.size * b.size);
}
