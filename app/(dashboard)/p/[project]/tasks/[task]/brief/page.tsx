export { BriefPage as default } from "@/components/team/briefs/brief-page";
