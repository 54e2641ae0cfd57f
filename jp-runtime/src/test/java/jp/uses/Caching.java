package jp.uses;

/** The marker that turns caching on, for the tests with several nodes in one JVM. */
final class Caching {}
