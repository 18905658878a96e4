-- Ollama's compatible endpoint cuts long prompts, so it is now called on its own API.
-- One on another port is recognized when it is called.
UPDATE "Provider"
SET "kind" = 'ollama', "baseUrl" = regexp_replace("baseUrl", '/v1$', '')
WHERE "kind" = 'compatible' AND "baseUrl" ~ '^https?://[^/]+:11434/v1$';
