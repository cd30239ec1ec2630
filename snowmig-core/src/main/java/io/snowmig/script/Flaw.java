package io.snowmig.script;

/** Why a file does not parse. The message never quotes a string of the file, which may be a secret. */
public record Flaw(int line, String message) {}
