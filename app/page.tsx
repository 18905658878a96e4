import { redirect } from "next/navigation";
import { requireActor } from "@/components/accounts/require-me";
import { routes } from "@/lib/core/routes";

export default async function Home() {
  await requireActor();
  redirect(routes.projects);
}
