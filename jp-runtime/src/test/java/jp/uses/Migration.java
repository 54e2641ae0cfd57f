package jp.uses;

/** The marker that turns the guards on, for the tests with several nodes in one JVM. */
final class Migration {}
