package karmi.rmi.internal;

import java.io.IOException;
import java.net.InetAddress;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.util.List;
import karmi.access.internal.Stub;
import karmi.reference.Endpoint;
import karmi.reference.internal.Hosting;
import karmi.rmi.internal.net.Network;
import karmi.rmi.internal.net.PortTls;
import karmi.transport.internal.Entropy;
import karmi.transport.internal.Handshake;
import org.jspecify.annotations.Nullable;

/** The JVM's one endpoint for {@code karmi.rmi}, and its parts. Nothing listens until something is exported. */
public final class Rmi {
    private static volatile @Nullable Rmi started;

    final Options options;
    final Network network;
    final Routes routes = new Routes(this);
    final Loaders loaders = new Loaders();
    final Tenants tenants;
    final Reaper reaper;
    final RmiFailures failures;
    private final RmiExports exports;
    private final Registries registries;

    // Made when first needed, under this object's lock.
    private volatile @Nullable Home home;
    private volatile @Nullable Copies copies;

    private Rmi(Options options, SecretFile secretFile) throws IOException {
        this.options = options;
        failures = new RmiFailures(secretFile);
        byte[] secret = secret(secretFile, options.open());
        Endpoint.Builder builder = Endpoint.builder()
                .name("JVM " + ProcessHandle.current().pid())
                .secret(secret)
                .peerTimeout(options.peerTimeout())
                .technologies();
        if (options.callTimeout() != null) {
            builder.callTimeout(options.callTimeout());
        }
        exports = new RmiExports(this, builder);
        Hosting.keepThreadsApart(exports.endpoint());
        Hosting.resolveClassesWith(exports.endpoint(), loaders);
        if (options.open()) {
            Hosting.openToAnyone(exports.endpoint());
        }
        PortTls tls = new PortTls(options.tls(), new Handshake(secret).keyFor("ports"), options.open());
        network = new Network(exports.endpoint(), options.transport(), options.provided(), tls);
        tenants = new Tenants(this);
        reaper = new Reaper(exports, tenants);
        registries = new Registries(this);
        exports.offer(Landlord.NUMBER, tenants, Landlord.class);
    }

    /** Starts it at first use. If a setting or the secret file is of no use, this throws, and the next call tries again. */
    public static Rmi get() throws RemoteException {
        Rmi known = started;
        return known != null ? known : start();
    }

    public static @Nullable Rmi ifStarted() {
        return started;
    }

    private static synchronized Rmi start() throws RemoteException {
        Rmi rmi = started;
        if (rmi == null) {
            try {
                rmi = new Rmi(Options.read(), SecretFile.chosen());
            } catch (IOException | IllegalArgumentException e) {
                throw new RemoteException("KaRMI cannot start: " + e.getMessage());
            }
            started = rmi;
        }
        return rmi;
    }

    /** An open JVM still proves the secret if it has one, for the peers that are not open. */
    private static byte[] secret(SecretFile file, boolean open) throws IOException {
        try {
            return file.read();
        } catch (IOException e) {
            if (open) {
                return Entropy.bytes(32);
            }
            throw new IOException(
                    "the secret file " + file.path() + " is of no use: " + e.getMessage()
                            + ". -Dkarmi.secretFile=FILE names another.",
                    e);
        }
    }

    /** For a call to one of the objects that every JVM has. A stranger must get no further with those than in the JDK. */
    void screenStrangers() {
        if (options.open() && !Hosting.filterArguments(endpoint(), StubsOnly.FILTER)) {
            throw Export.unfiltered();
        }
    }

    synchronized Home home() {
        Home known = home;
        if (known == null) {
            known = new Home(this);
            exports.offer(Bulletin.NUMBER, known, Bulletin.class);
            home = known;
        }
        return known;
    }

    /** See {@link Home#lending}. */
    @Nullable
    List<LiveRef> lending() {
        Home known = home;
        return known == null ? null : known.lending();
    }

    Copies copies() {
        Copies known = copies;
        return known != null ? known : makeCopies();
    }

    private synchronized Copies makeCopies() {
        Copies known = copies != null ? copies : new Copies(options.cacheSettings());
        copies = known;
        return known;
    }

    @Nullable
    Remote stubForCopy(Object object) {
        Copies known = copies;
        return known == null ? null : known.stubFor(object);
    }

    public static boolean isStub(Object value) {
        return Stub.behind(value) != null;
    }

    public RmiExports exports() {
        return exports;
    }

    public Registries registries() {
        return registries;
    }

    public Endpoint endpoint() {
        return exports.endpoint();
    }

    /** Null unless this thread is running a call that came by KaRMI. */
    public @Nullable String clientHost() {
        InetAddress client = network.client();
        return client == null ? null : client.getHostAddress();
    }
}
