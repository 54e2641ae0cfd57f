package jp.compiler.internal.weave.scope;

/** Recognizes the fields in which javac keeps the enclosing instance of an inner object. */
public final class OuterFields {
    private OuterFields() {}

    public static boolean holdsOuter(String field) {
        return field.startsWith("this$") || isCaptured(field);
    }

    /** javac 17 lets a class in the arguments of {@code super(...)} capture an enclosing instance like a variable. */
    public static boolean isCaptured(String field) {
        return field.startsWith("val$this$");
    }
}
