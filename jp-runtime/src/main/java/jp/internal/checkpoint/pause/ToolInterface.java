package jp.internal.checkpoint.pause;

import static java.lang.invoke.MethodType.methodType;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import karmi.serial.spi.JdkAccess;
import org.jspecify.annotations.Nullable;

/**
 * Suspends threads through the JVM Tool Interface, which it calls with {@code java.lang.foreign} of JDK 21 and later. That is reached
 * by reflection, since this is compiled for JDK 17.
 *
 * <p>The interface takes a thread as a local reference of JNI, and the JVM drops those whenever a native Java method returns. So no
 * such method may run between the call that makes a reference and the one that uses it. All calls therefore go through one method
 * handle at one place, which has been linked and warmed before, and their functions are looked up first.
 */
final class ToolInterface {
    // Places in the function tables, from 0, as jni.h and jvmti.h have them.
    private static final int GET_ENV = 6;
    private static final int GET_VERSION = 4;
    private static final int FIND_CLASS = 6;
    private static final int NEW_GLOBAL_REF = 21;
    private static final int GET_FIELD_ID = 94;
    private static final int GET_OBJECT_FIELD = 95;
    private static final int GET_STATIC_METHOD_ID = 113;
    private static final int CALL_STATIC_OBJECT_METHOD_A = 116;
    private static final int SUSPEND_THREAD = 4;
    private static final int RESUME_THREAD = 5;
    private static final int ADD_CAPABILITIES = 141;

    private static final long JNI_1_8 = 0x00010008;
    private static final long JVMTI_1_2 = 0x30010200;
    private static final int CAN_SUSPEND = 1 << 20;
    private static final int THREAD_NOT_ALIVE = 15;

    /** The JDK specializes a method handle after at most 127 calls, which runs native methods. */
    private static final int WARM_UP_CALLS = 300;

    /** Calls a C function with four words. One that takes fewer ignores the rest, on each system that the JDK's linker knows. */
    private final MethodHandle downcall;

    private final MethodHandle segmentAt;
    private final MethodHandle wordAt;

    /** For results, which come at its start, and for texts. */
    private final ByteBuffer memory = ByteBuffer.allocateDirect(256).order(ByteOrder.nativeOrder());

    private final long address;
    private long jvm;
    private long tools;
    private long threadClass;
    private long currentThread;
    private long parkBlocker;

    private ToolInterface() throws Throwable {
        Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
        wordAt = JdkAccess.LOOKUP
                .findVirtual(unsafe, "getLong", methodType(long.class, long.class))
                .bindTo(invoke(unsafe, "getUnsafe"));
        address = (Long) invoke(Class.forName("sun.nio.ch.DirectBuffer"), "address", memory);
        Class<?> segment = foreign("MemorySegment");
        segmentAt = JdkAccess.LOOKUP.findStatic(segment, "ofAddress", methodType(segment, long.class));
        Object word = foreign("ValueLayout").getField("JAVA_LONG").get(null);
        Object[] words = (Object[]) Array.newInstance(foreign("MemoryLayout"), 4);
        Arrays.fill(words, word);
        Object signature = invoke(foreign("FunctionDescriptor"), "of", word, words);
        Object linker = invoke(foreign("Linker"), "nativeLinker");
        Object options = Array.newInstance(foreign("Linker$Option"), 0);
        MethodHandle call = (MethodHandle) invoke(foreign("Linker"), "downcallHandle", linker, signature, options);
        downcall = call.asType(call.type().changeParameterType(0, Object.class));
    }

    /** Gives null if this JVM does not let it suspend threads. */
    static @Nullable ToolInterface open() {
        try {
            ToolInterface opened = new ToolInterface();
            return opened.connect() ? opened : null;
        } catch (Throwable unsupported) {
            return null;
        }
    }

    private static Class<?> foreign(String name) throws ClassNotFoundException {
        return Class.forName("java.lang.foreign." + name);
    }

    /** Calls as the JDK itself, so that the program's module needs no access to native code. A receiver comes first. */
    private static Object invoke(Class<?> type, String name, Object... args) throws Throwable {
        for (Method method : type.getMethods()) {
            MethodHandle handle = method.getName().equals(name) ? JdkAccess.LOOKUP.unreflect(method) : null;
            if (handle != null && fits(handle, args)) {
                return handle.asFixedArity().invokeWithArguments(args);
            }
        }
        throw new NoSuchMethodException(name);
    }

    private static boolean fits(MethodHandle method, Object[] args) {
        boolean fits = method.type().parameterCount() == args.length;
        for (int i = 0; fits && i < args.length; i++) {
            fits = method.type().parameterType(i).isInstance(args[i]);
        }
        return fits;
    }

    private boolean connect() throws Throwable {
        Path library = Path.of(System.getProperty("java.home"), "lib", "server", System.mapLibraryName("jvm"));
        Object symbols = invoke(foreign("SymbolLookup"), "libraryLookup", library, invoke(foreign("Arena"), "global"));
        Optional<?> findJvms = (Optional<?>) invoke(foreign("SymbolLookup"), "find", symbols, "JNI_GetCreatedJavaVMs");
        call(findJvms.orElseThrow(), address, 1, address + Long.BYTES, 0);
        jvm = memory.getLong(0);
        long jni = environment(JNI_1_8);
        Object getVersion = function(jni, GET_VERSION);
        for (int i = 0; i < WARM_UP_CALLS; i++) {
            call(getVersion, jni, 0, 0, 0);
        }
        memory.position(2 * Long.BYTES);
        Object findClass = function(jni, FIND_CLASS);
        Object keep = function(jni, NEW_GLOBAL_REF);
        long name = text("java/lang/Thread");
        threadClass = call(keep, jni, call(findClass, jni, name, 0, 0), 0, 0);
        currentThread = call(
                function(jni, GET_STATIC_METHOD_ID),
                jni,
                threadClass,
                text("currentThread"),
                text("()Ljava/lang/Thread;"));
        parkBlocker =
                call(function(jni, GET_FIELD_ID), jni, threadClass, text("parkBlocker"), text("Ljava/lang/Object;"));
        tools = environment(JVMTI_1_2);
        memory.putLong(0, 0).putLong(Long.BYTES, 0).putInt(0, CAN_SUSPEND);
        return currentThread != 0
                && parkBlocker != 0
                && ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN
                && (int) call(function(tools, ADD_CAPABILITIES), tools, address, 0, 0) == 0;
    }

    private long text(String text) {
        long start = address + memory.position();
        memory.put(text.getBytes(US_ASCII)).put((byte) 0);
        return start;
    }

    /** That of JNI is the calling thread's own. */
    private long environment(long version) throws Throwable {
        if ((int) call(function(jvm, GET_ENV), jvm, address, version, 0) != 0) {
            throw new UnsupportedOperationException("The JVM has no interface " + Long.toHexString(version));
        }
        return memory.getLong(0);
    }

    private Object function(long environment, int place) throws Throwable {
        long table = (long) wordAt.invoke(environment);
        return segmentAt.invoke((long) wordAt.invoke(table + (long) place * Long.BYTES));
    }

    private long call(Object function, long first, long second, long third, long fourth) throws Throwable {
        return (long) downcall.invokeExact(function, first, second, third, fourth);
    }

    /** JNI gets at the thread through the one field of the current thread that may hold any object. */
    synchronized void setSuspended(Thread thread, boolean suspended) {
        try {
            long jni = environment(JNI_1_8);
            Object callStatic = function(jni, CALL_STATIC_OBJECT_METHOD_A);
            Object getField = function(jni, GET_OBJECT_FIELD);
            Object change = function(tools, suspended ? SUSPEND_THREAD : RESUME_THREAD);
            LockSupport.setCurrentBlocker(thread);
            long self = call(callStatic, jni, threadClass, currentThread, address);
            int error = (int) call(change, tools, call(getField, jni, self, parkBlocker, 0), 0, 0);
            if (error != 0 && error != THREAD_NOT_ALIVE) {
                throw new IllegalStateException("JVMTI gave error " + error + " for the thread " + thread.getName());
            }
        } catch (Throwable e) {
            throw JdkAccess.unchecked(e);
        } finally {
            LockSupport.setCurrentBlocker(null);
        }
    }
}
