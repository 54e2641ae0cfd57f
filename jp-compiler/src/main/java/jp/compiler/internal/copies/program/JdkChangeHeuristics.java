package jp.compiler.internal.copies.program;

import java.util.regex.Pattern;

/**
 * What the JDK's methods change, told by their names. Their bytecode would mislead, since many keep caches. Classes
 * are given by their qualified names.
 */
public final class JdkChangeHeuristics {
    /** No caller can tell one of these from its copy, or they are followed in another way. Logging libraries too. */
    private static final Pattern UNCHANGING =
            Pattern.compile("java\\.lang\\.(Object|String|Class|Enum|Runtime|Thread\\w*"
                    + "|Runnable|ClassLoader|AutoCloseable|(reflect|invoke|management)\\..*)|java\\.io\\.(File|PrintStream)"
                    + "|java\\.(time|math|net|nio\\.file|nio\\.charset|util\\.(logging|function|stream|concurrent\\.locks))\\..*"
                    + "|java\\.util\\.(Optional\\w*|Comparator|Locale|regex\\.Pattern|concurrent\\.(TimeUnit|ThreadLocalRandom))"
                    + "|java\\.security\\.SecureRandom|.*\\.(slf4j|log4j|logging)\\..*|.*\\WLogger");

    private static final Pattern CHANGES = Pattern.compile("(add|put|set|remove|poll|take|offer|drain|transfer|write"
            + "|read|reset|increment|decrement|accumulate|getAnd|getThen|compareAnd|weakCompareAnd|update|sumThen"
            + "|append|insert|delete|replace|retain|compute|next|skip).*|push|pop|merge|reverse|clear|flip|rewind|compact"
            + "|find|digest|doFinal|deflate|inflate|split|splits|ints|longs|doubles");

    /** These return nothing and yet only read. */
    private static final Pattern VISITS =
            Pattern.compile("forEach.*|ifPresent.*|get.*|copyInto|ensureCapacity|trimToSize|store.*|list|close|flush");

    private static final Pattern CURSORS = Pattern.compile("java\\.util\\.(.*Iterator.*|Enumeration|BitSet)");
    private static final Pattern FILLS = Pattern.compile("read|readFully|readNBytes|nextBytes|getChars|copyInto|get");

    private JdkChangeHeuristics() {}

    public static boolean isJdk(String owner) {
        return owner.startsWith("java.") || owner.startsWith("javax.");
    }

    public static boolean isUnchanging(String owner) {
        return UNCHANGING.matcher(owner).matches();
    }

    public static boolean changesReceiver(String owner, String name, boolean isVoid) {
        return (CHANGES.matcher(name).matches()
                        || (isVoid && !VISITS.matcher(name).matches()))
                && !isUnchanging(owner)
                && !(name.startsWith("next") && CURSORS.matcher(owner).matches());
    }

    /** Whether an instance method writes to an array that it is given. */
    public static boolean fillsArray(String name) {
        return FILLS.matcher(name).matches();
    }

    /** Whether the result is another container with the same elements. */
    public static boolean copiesShallowly(String name) {
        return name.matches("clone|copyOf|copyOfRange|toArray|toList");
    }
}
