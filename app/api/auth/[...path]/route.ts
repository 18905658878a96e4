import { handleAuth } from "@/lib/accounts/sign-in/handle-auth";

export const dynamic = "force-dynamic";

export { handleAuth as GET, handleAuth as POST };
