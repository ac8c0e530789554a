/** Which model to call, and how to reach it. */
export interface Endpoint {
  /** Empty for an agent's program, which then uses its small model. */
  name: string;
  baseUrl?: string;
  apiKeyEnv?: string;
  /** Where the session that is being read ran. */
  sessionRoot?: string;
}

export interface ProviderRequest {
  system: string;
  prompt: string;
  /** The JSON Schema of the answer. */
  schema: object;
  maxOutputTokens: number;
  signal: AbortSignal;
}

export interface ProviderReply {
  /** What the model said. Nothing has checked it yet. */
  text: string;
  /** Input and output together, where the provider counts them. */
  tokens?: number;
  /** The model reached `maxOutputTokens` before it had finished. */
  isCutOff?: boolean;
}

/** One way of reaching models. It makes a single attempt, with no tools. */
export interface Provider {
  /** About how many tokens an agent's program adds to each call: its own prompt and tools. */
  ownTokens?: number;
  /** How an account may be charged for a call besides by its tokens, as a sentence. */
  billing?: string;
  /** Throws a usage error when the endpoint lacks something that the user must choose. */
  validate?(endpoint: Endpoint): void;
  /** Whose account a call is charged to. */
  payer(endpoint: Endpoint): string;
  /** What this machine lacks to make a call, with the remedy. */
  missing(endpoint: Endpoint): string | undefined;
  call(endpoint: Endpoint, request: ProviderRequest): Promise<ProviderReply>;
}

/** A failure that another attempt may get past, such as an overloaded server or a garbled answer. */
export class PassingFault extends Error {
  /** How long the server asked us to wait. */
  readonly waitMs: number | undefined;

  constructor(message: string, waitMs?: number) {
    super(message);
    this.waitMs = waitMs;
  }
}
