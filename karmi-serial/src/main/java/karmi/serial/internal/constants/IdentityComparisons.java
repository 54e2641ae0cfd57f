package karmi.serial.internal.constants;

import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import karmi.serial.spi.ProgramScope;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * What the class files say about identity. The code that compares a constant may be loaded only on another node, so the
 * files are found by following their references from the main class. Each is read once, and a library's only when one of
 * its constants is in question. Not thread-safe.
 */
final class IdentityComparisons {
    /** What a {@link ComparisonFinder} has seen, by its names for the sources of values. */
    static final class Findings {
        /** Operands of {@code ==} and {@code !=}. */
        final Set<String> byIdentity = new HashSet<>();

        /** Operands of {@code equals} and of a collection's search. */
        final Set<String> byEquals = new HashSet<>();

        /** For a source, the methods that return its value. */
        final Map<String, Set<String>> accessors = new HashMap<>();

        /** For a field's name, the classes through which code reads a field of that name. */
        final Map<String, Set<String>> owners = new HashMap<>();

        /** The same, for code that writes such a field outside its class's initializer. */
        final Map<String, Set<String>> reassigned = new HashMap<>();

        /** The classes whose static initializers call methods. */
        final Set<String> busy = new HashSet<>();

        static void add(Map<String, Set<String>> map, String key, String value) {
            Set<String> values = map.get(key);
            if (values == null) {
                values = new HashSet<>();
                map.put(key, values);
            }
            values.add(value);
        }
    }

    private final ProgramScope scope;
    private final Findings findings = new Findings();
    private final Set<String> read = new HashSet<>();
    private final Set<String> ofProgram = new HashSet<>();

    /** The classes that the files read so far refer to, and that no question has needed yet. */
    private final Set<String> frontier = new HashSet<>();

    /** The same for companions, which are large, and matter only to the variables of remote classes. */
    private final Set<String> companions = new HashSet<>();

    /** The program's classes that {@link #readProgram} has yet to start from. */
    private final List<String> roots = new ArrayList<>();

    IdentityComparisons(ProgramScope scope) {
        this.scope = scope;
    }

    /** Without a main class, the search starts at every class that is loaded. */
    void noteLoaded(Class<?> type) {
        if (scope.mainClass() == null) {
            roots.add(internalName(type));
        }
    }

    List<String> literalsOfProgram() {
        readProgram();
        List<String> literals = new ArrayList<>();
        for (String source : findings.byIdentity) {
            if (source.startsWith(ComparisonFinder.LITERAL)) {
                literals.add(source.substring(ComparisonFinder.LITERAL.length()));
            }
        }
        return literals;
    }

    boolean comparesLiteral(String text) {
        return findings.byIdentity.contains(ComparisonFinder.LITERAL + text);
    }

    /** Knows the classes that {@link #compares} was asked about. */
    boolean initializesQuietly(Class<?> holder) {
        String name = internalName(holder);
        return !findings.busy.contains(name) || !ofProgram.contains(name);
    }

    boolean compares(StaticConstant.Name name, Object value, boolean equalsOnlyItself) {
        if (name.isElement()) {
            return false;
        }
        // Libraries send their own texts all the time, and reading all their classes takes a while.
        readUsersOf(name.holder(), value instanceof String ? Modifier.PRIVATE : name.modifiers());
        for (String owner : findings.owners.getOrDefault(name.member(), Set.of())) {
            if (inherits(owner, name.holder()) && isCompared(owner + "." + name.member(), equalsOnlyItself)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a variable that is not final keeps its first value. In a library, only a private one is believed to. */
    boolean isEffectivelyFinal(Class<?> holder, String field, int modifiers) {
        readUsersOf(holder, Modifier.PRIVATE);
        for (String owner : findings.reassigned.getOrDefault(field, Set.of())) {
            if (inherits(owner, holder)) {
                return false;
            }
        }
        return Modifier.isPrivate(modifiers) || ofProgram.contains(internalName(holder));
    }

    /** Reads the classes that can name a field with these modifiers. */
    private void readUsersOf(Class<?> holder, int modifiers) {
        readProgram();
        if (holder.getClassLoader() == null) {
            return;
        }
        String name = internalName(holder);
        readFrom(List.of(name), nestOf(name));
        if (scope.isRemote(holder)) {
            for (String companion : List.copyOf(companions)) {
                ClassReader file = read.add(companion) ? ClassFileFacts.read(scope, companion) : null;
                if (file != null) {
                    file.accept(finderFor(companion), ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
                }
            }
        } else if (!Modifier.isPrivate(modifiers) && !ofProgram.contains(name)) {
            boolean exported = Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
            String prefix = exported ? "" : name.substring(0, name.lastIndexOf('/') + 1);
            List<String> starts = new ArrayList<>();
            for (String unread : frontier) {
                if (unread.startsWith(prefix)) {
                    starts.add(unread);
                }
            }
            readFrom(starts, prefix);
        }
    }

    private boolean isCompared(String field, boolean equalsOnlyItself) {
        List<String> sources = new ArrayList<>(List.of(field));
        for (int i = 0; i < sources.size(); i++) {
            String source = sources.get(i);
            if (findings.byIdentity.contains(source) || (equalsOnlyItself && findings.byEquals.contains(source))) {
                return true;
            }
            for (String accessor : findings.accessors.getOrDefault(source, Set.of())) {
                if (!sources.contains(accessor)) {
                    sources.add(accessor);
                }
            }
        }
        return false;
    }

    private boolean inherits(String owner, Class<?> holder) {
        try {
            return holder.isAssignableFrom(Class.forName(owner.replace('/', '.'), false, scope.loader()));
        } catch (ClassNotFoundException | LinkageError e) {
            return false;
        }
    }

    private static String nestOf(String className) {
        int nested = className.indexOf('$');
        return nested < 0 ? className : className.substring(0, nested);
    }

    private static String internalName(Class<?> type) {
        return type.getName().replace('.', '/');
    }

    private void readProgram() {
        String main = scope.mainClass();
        if (main != null) {
            roots.add(main.replace('.', '/'));
        }
        readFrom(roots, null);
        roots.clear();
    }

    /** Follows all references of the program's classes, and those to a library's that start with the prefix. */
    private void readFrom(List<String> starts, @Nullable String prefix) {
        ArrayDeque<String> due = new ArrayDeque<>(starts);
        Set<String> met = new HashSet<>(starts);
        for (String name; (name = due.poll()) != null; ) {
            ClassReader file = read.contains(name) ? null : ClassFileFacts.read(scope, name);
            if (file == null) {
                continue;
            }
            if (ClassFileFacts.hasAttribute(file, scope.attribute())) {
                ofProgram.add(name);
            } else if (prefix == null || !name.startsWith(prefix)) {
                frontier.add(name);
                continue;
            }
            file.accept(finderFor(name), ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            read.add(name);
            frontier.remove(name);
            for (String next : referencesOf(file)) {
                if (!ofProgram.contains(name) && prefix != null && !next.startsWith(prefix)) {
                    frontier.add(next);
                } else if (met.add(next)) {
                    due.add(next);
                }
            }
        }
    }

    private List<String> referencesOf(ClassReader file) {
        List<String> names = new ArrayList<>();
        for (String name : ClassFileFacts.classesNamedIn(file)) {
            if (scope.isCompanion(name)) {
                companions.add(name);
            } else if (!name.startsWith("[") && !name.startsWith("java/") && !scope.isRuntime(name.replace('/', '.'))) {
                names.add(name);
            }
        }
        return names;
    }

    private ClassVisitor finderFor(String className) {
        return new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String type, @Nullable String signature, String @Nullable [] thrown) {
                return new ComparisonFinder(scope, findings, className, name);
            }
        };
    }
}
