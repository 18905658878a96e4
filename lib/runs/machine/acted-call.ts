const FENCED = /^[ \t]*(`{3,}|~{3,})[^]*?(?:^[ \t]*\1|$(?![^]))/gm;
const HEADING = /^#{1,6} /m;

/** How models write a tool call, or its result, when their server did not make a real call of it. */
const ACTED = [
  /^\**Action\**:\** *`?[\w-]+`?[ \t]*\r?\n\s*\**Action Input\**:/m,
  /(?:^|[.:!] ?)<(?:\w+:)?(?:tool_calls?|tool_use|tool_response|tool_result|function_calls|function_results)>(?:[ \t]*(?:$|[{[<])|\w)/m,
  /^<(?:function=|invoke name=)/m,
  /^(?:\[TOOL_CALLS\]|\[TOOL_REQUEST\]|<\|python_tag\|>|<\|tool_call\w*\|>|<｜tool▁call|<\|channel\|>commentary)/m,
  /^(?:\[\s*)?\{\s*(?:"type": *"function",\s*)?"(?:name|tool|action)": *"[\w.-]+",\s*"(?:arguments|parameters|args|input|action_input)":/m,
  /^(?:print\()?(?:default_api\.)?(?:read_file|list_files|search_files|fetch_page|search_web|search_sources|read_source)\(/m,
];

/** Whether a reply acts out a tool call in its text. Once a document has begun, its code blocks are only examples. */
export function actsOutCall(reply: string): boolean {
  const start = reply.search(HEADING);
  const [lead, document] = start < 0 ? [reply, ""] : [reply.slice(0, start), reply.slice(start)];
  const text = lead + document.replace(FENCED, "");
  return ACTED.some((pattern) => pattern.test(text));
}
