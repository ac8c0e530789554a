/** Which model to call, and how to reach it. */
export interface Endpoint {
  /** Empty for a command-line provider's own default. */
  name: string;
  baseUrl?: string;
  apiKeyEnv?: string;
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
}

/** One way of reaching models. It makes a single attempt, with no tools. */
export interface Provider {
  /** Throws a usage error when the endpoint lacks something that the user must choose. */
  validate?(endpoint: Endpoint): void;
  /** Whose account a call is charged to. */
  payer(endpoint: Endpoint): string;
  /** What this machine lacks to make a call, with the remedy. */
  missing(endpoint: Endpoint): string | undefined;
  call(endpoint: Endpoint, request: ProviderRequest): Promise<ProviderReply>;
}

/** A failure that another attempt may get past, such as an overloaded server or a garbled answer. */
export class PassingFault extends Error {}
