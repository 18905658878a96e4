export { SharedLinks as default } from "@/components/team/briefs/shared-links";
