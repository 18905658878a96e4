import { z } from "zod";
import { defineOperation, listOf, nothing } from "@/lib/core/api/contract";
import { secretText, serviceUrl } from "@/lib/models/contracts";
import { SEARCH_KINDS, SUBJECTS } from "./kinds";

const ofKind = z.object({ kind: z.enum(SEARCH_KINDS) });

const searchService = ofKind.extend({
  subject: z.enum(SUBJECTS),
  url: z.string(),
  key: z.enum(["set", "none", "lost"]).describe("lost: it was stored under another encryption key"),
});
export type SearchService = z.infer<typeof searchService>;

export const listSearchServices = defineOperation({
  name: "listSearchServices",
  summary: "List the services with which agents search the web and papers, without their keys",
  method: "GET",
  path: "/tools/search-services",
  role: "owner",
  input: nothing,
  output: listOf(searchService),
});

export const saveSearchService = defineOperation({
  name: "saveSearchService",
  summary: "Add or change the search service for the web or for papers; a new address clears the old key",
  method: "PUT",
  path: "/tools/search-services/{kind}",
  role: "owner",
  input: ofKind.extend({
    url: serviceUrl.describe("Its address, such as https://api.tavily.com"),
    apiKey: secretText.optional().describe("Empty clears it"),
  }),
  output: searchService,
});

export const deleteSearchService = defineOperation({
  name: "deleteSearchService",
  summary: "Remove a search service",
  method: "DELETE",
  path: "/tools/search-services/{kind}",
  role: "owner",
  input: ofKind,
  output: nothing,
});

export const testSearchService = defineOperation({
  name: "testSearchService",
  summary: "Test a search service with one search, which it may charge for",
  method: "POST",
  path: "/tools/search-services/{kind}/test",
  role: "owner",
  input: ofKind,
  output: z.object({ results: z.int() }),
});
