interface Named {
  name: string;
}

const escape = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
const CODE = /```[\s\S]*?```|`[^`\n]*`/g;

/** Finds "@" and a whole name, in any case. The longest name wins, and an e-mail address mentions nobody. */
export function mentionPattern(people: Named[]): RegExp {
  const names = people.map(({ name }) => escape(name)).sort((a, b) => b.length - a.length);
  return new RegExp(`(?<![\\p{L}\\p{N}])@(?:${names.join("|") || "(?!)"})(?![\\p{L}\\p{N}])`, "giu");
}

export function mentionedIn<Person extends Named>(body: string, people: Person[]): Person[] {
  const found = body.replace(CODE, " ").match(mentionPattern(people)) ?? [];
  const names = new Set(found.map((mention) => mention.slice(1).toLowerCase()));
  return people.filter(({ name }) => names.has(name.toLowerCase()));
}
