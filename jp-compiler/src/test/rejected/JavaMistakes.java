public remote class JavaMistakes implements Runnable { // error: does not override
    private int secret;

    static remote class Generic<T> { T value = "text"; } // error: incompatible types

    void misuse(Generic<String> other) {
        other.missing(); // error: cannot find symbol
        int length = other.value; // error: incompatible types
        new JavaMistakes(1); // error: cannot be applied
        jp.lang.DistributedRuntime.noSuchMethod(this); // error: cannot find symbol
    }
}

class Stranger {
    int peek(JavaMistakes other) { return other.secret; } // error: private access
}
