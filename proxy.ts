import { NextResponse, type NextRequest } from "next/server";
import { securityHeaders } from "@/lib/accounts/auth/security-headers";
import { PATH_HEADER } from "@/lib/accounts/paths";

export function proxy(request: NextRequest): NextResponse {
  const nonce = btoa(crypto.randomUUID());
  const security = securityHeaders(nonce, process.env.NODE_ENV === "development");

  const headers = new Headers(request.headers);
  // Next.js finds the nonce for its own scripts in the request's policy.
  headers.set("content-security-policy", security["content-security-policy"]);
  headers.set("x-nonce", nonce);
  headers.set(PATH_HEADER, request.nextUrl.pathname + request.nextUrl.search);
  return NextResponse.next({ request: { headers }, headers: security });
}

export const config = { matcher: "/((?!_next/static/).*)" };
