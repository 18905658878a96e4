/** A call that gave no usable reply. Its message says what to fix and holds no secret. */
export class ModelError extends Error {
  override name = "ModelError";

  constructor(
    message: string,
    /** Given if the same call may work later. */
    readonly retry?: {
      /** The wait that the provider asked for. */
      afterMs?: number;
      /** An overload or a rate limit: nothing is broken, so it is worth waiting for minutes. */
      busy?: boolean;
    },
  ) {
    super(message);
  }
}

/** The model, or the server in front of it, cannot call tools. */
export class ToolsRefused extends ModelError {}

/**
 * Key, server and network worked, and what the model read or wrote ran into a limit: of its context, its output,
 * its steps or its provider's filter. An experiment holds only this kind of failure against an arm.
 */
export class LimitReached extends ModelError {}

/** The messages do not fit the model. A shorter call may pass. */
export class ContextTooLong extends LimitReached {
  constructor(
    message: string,
    /** The model's context window in tokens, if the server named it. */
    readonly window?: number,
  ) {
    super(message);
  }
}
