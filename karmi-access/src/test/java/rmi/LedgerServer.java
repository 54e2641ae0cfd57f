package rmi;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.registry.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import karmi.rmi.Caching;
import karmi.rmi.LocateRegistry;
import karmi.rmi.Naming;
import karmi.rmi.UnicastRemoteObject;
import karmi.rmi.internal.RmiEndpoint;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** A JVM with ledgers, which go by name. When its input ends it unexports everything, and must then exit by itself. */
final class LedgerServer implements AutoCloseable {
    /** Longer than any test, so a write that waits for a lease fails its test. */
    static final String LONG_LEASE = "-Dkarmi.cache.leaseMillis=600000";

    enum Kind {
        PLAIN,
        MARKED,
        /** Only the server has its class. */
        SECRET
    }

    interface Control extends Remote {
        void create(String name, Kind kind) throws Exception;

        Ledger get(String name) throws RemoteException;

        void cache(String name, boolean on) throws RemoteException;

        void addDirectly(String name, long amount) throws RemoteException;

        void addByStub(String name, long amount) throws RemoteException;

        /** The first gets the second itself, and not its stub. */
        void link(String name, String next) throws RemoteException;

        void unexport(String name) throws RemoteException;

        int reads() throws RemoteException;

        int unreferenced() throws RemoteException;

        void awaitWriter() throws RemoteException;

        void proceed() throws RemoteException;
    }

    final int port = Jvm.freePort();
    final Jvm jvm;
    final Control control;

    LedgerServer(Path home, String... options) throws Exception {
        List<String> all = new ArrayList<>(List.of(options));
        all.add(Jvm.SAME_SECRET);
        RmiEndpoint.get();
        jvm = Jvm.run(home, all, LedgerServer.class, port);
        try {
            jvm.await("ready");
            control = (Control) Naming.lookup(url(port));
        } catch (Throwable e) {
            jvm.close();
            throw e;
        }
    }

    static String url(int port) {
        return "//127.0.0.1:" + port + "/control";
    }

    Ledger cached(String name, Kind kind) throws Exception {
        control.create(name, kind);
        control.cache(name, true);
        return control.get(name);
    }

    Ledger cached(String name) throws Exception {
        return cached(name, Kind.PLAIN);
    }

    @Override
    public void close() {
        jvm.close();
    }

    public static void main(String[] args) throws IOException {
        Ledgers ledgers = new Ledgers();
        Registry registry = LocateRegistry.createRegistry(Integer.parseInt(args[0]));
        registry.rebind("control", UnicastRemoteObject.exportObject(ledgers, 0));
        System.out.println("> ready");
        System.in.readAllBytes();
        for (String name : ledgers.all.keySet()) {
            ledgers.unexport(name);
        }
        UnicastRemoteObject.unexportObject(ledgers, true);
    }

    private static final class Ledgers implements Control {
        final Map<String, PlainLedger> all = new ConcurrentHashMap<>();

        @Override
        public void create(String name, Kind kind) throws Exception {
            all.put(
                    name,
                    switch (kind) {
                        case PLAIN -> new PlainLedger();
                        case MARKED -> new PlainLedger.Marked();
                        case SECRET -> ofNewClass();
                    });
        }

        private static PlainLedger ofNewClass() throws ReflectiveOperationException {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            writer.visit(Opcodes.V17, 0, "rmi/SecretLedger", null, "rmi/PlainLedger", null);
            MethodVisitor code = writer.visitMethod(0, "<init>", "()V", null, null);
            code.visitVarInsn(Opcodes.ALOAD, 0);
            code.visitMethodInsn(Opcodes.INVOKESPECIAL, "rmi/PlainLedger", "<init>", "()V", false);
            code.visitInsn(Opcodes.RETURN);
            code.visitMaxs(0, 0);
            Class<?> type = MethodHandles.lookup().defineClass(writer.toByteArray());
            return (PlainLedger) type.getDeclaredConstructor().newInstance();
        }

        @Override
        public Ledger get(String name) {
            return all.get(name);
        }

        @Override
        public void cache(String name, boolean on) throws RemoteException {
            if (on) {
                Caching.enable(all.get(name));
            } else {
                Caching.disable(all.get(name));
            }
        }

        @Override
        public void addDirectly(String name, long amount) {
            Caching.write(all.get(name), () -> all.get(name).add(amount));
        }

        @Override
        public void addByStub(String name, long amount) throws RemoteException {
            ((Ledger) UnicastRemoteObject.toStub(all.get(name))).add(amount);
        }

        @Override
        public void link(String name, String next) {
            Caching.write(all.get(name), () -> all.get(name).link(all.get(next)));
        }

        @Override
        public void unexport(String name) throws RemoteException {
            UnicastRemoteObject.unexportObject(all.remove(name), true);
        }

        @Override
        public int reads() {
            return PlainLedger.READS.get();
        }

        @Override
        public int unreferenced() {
            return PlainLedger.UNREFERENCED.get();
        }

        @Override
        public void awaitWriter() {
            PlainLedger.INSIDE.acquireUninterruptibly();
        }

        @Override
        public void proceed() {
            PlainLedger.PROCEED.release();
        }
    }
}
