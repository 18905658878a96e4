export { Inbox as default } from "@/components/team/inbox";
