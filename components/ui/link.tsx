import NextLink from "next/link";
import type { ComponentProps } from "react";

/** A link that fetches its page only when it is followed, because a list would otherwise fetch a page for each row. */
export const Link = (props: ComponentProps<typeof NextLink>) => <NextLink prefetch={false} {...props} />;
