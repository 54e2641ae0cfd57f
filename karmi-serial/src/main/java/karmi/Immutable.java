package karmi;

/**
 * Promises that no object of a class or of its subclasses changes after construction, and that nothing it refers to
 * does. A call to an object in the same JVM then passes such a value as it is, instead of a copy.
 */
public interface Immutable {}
