import type { SearchKind } from "../kinds";
import type { Adapter } from "./adapter";
import { arxiv } from "./arxiv";
import { brave } from "./brave";
import { openalex } from "./openalex";
import { searxng } from "./searxng";
import { tavily } from "./tavily";

export const ADAPTERS: Record<SearchKind, Adapter> = { searxng, brave, tavily, arxiv, openalex };
