export { Webhooks as default } from "@/components/team/webhooks/webhooks";
