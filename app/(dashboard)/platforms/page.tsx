export { PlatformReference as default } from "@/components/swarms/bundles/platform-reference";
