package jp.compiler.internal.copies.bytecode;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The class files that a compilation can see, by internal name. */
public interface VisibleClassFiles {
    byte @Nullable [] readClass(String name);

    /** The classes of a package and, unless that is the unnamed one, of those below it. */
    List<String> classesUnder(String packageName);
}
