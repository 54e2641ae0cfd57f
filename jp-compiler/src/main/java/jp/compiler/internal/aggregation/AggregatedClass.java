package jp.compiler.internal.aggregation;

import java.util.List;
import jp.compiler.internal.link.MemberResolver;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** A class whose calls are to be aggregated, as its compiler presents it. It is all that aggregation needs of that compiler. */
public interface AggregatedClass {
    /** A call of a smart handle that the compiler has generated for a path or a {@code new}. */
    sealed interface GeneratedCall {}

    /**
     * A path that can travel with other calls.
     *
     * @param operation its name on every node
     * @param title what messages call it
     * @param operands the types of what it takes, its target first unless it is static
     * @param quiet whether it neither synchronizes nor calls any code of the program's
     */
    record PathCall(String operation, String title, List<Type> operands, boolean isStatic, boolean quiet)
            implements GeneratedCall {}

    /** A call that must be made by itself, with the words that {@code --explain-aggregation} has for it. */
    record SingleCall(String reason) implements GeneratedCall {}

    ClassNode node();

    MemberResolver resolver();

    /** Null for a call that the user wrote. */
    @Nullable
    GeneratedCall generatedCall(MethodInsnNode call);

    /** Adds the constant of an aggregated run or loop, and gives what loads it. */
    FieldInsnNode addSite(String script, boolean ofStubs);

    /** Takes a note on what was done with the code of a line, or why nothing was. */
    void explain(int line, String text);
}
