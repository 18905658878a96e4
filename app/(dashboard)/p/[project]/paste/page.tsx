export { PastePage as default } from "@/components/transfer/paste/paste-page";
