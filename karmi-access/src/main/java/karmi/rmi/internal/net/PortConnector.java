package karmi.rmi.internal.net;

import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.rmi.server.RMIClientSocketFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import karmi.reference.Endpoint;
import karmi.reference.Peer;
import karmi.reference.spi.PeerControl;
import karmi.rmi.internal.marshal.ConnectionSetupException;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.Technology;
import karmi.transport.spi.waiting.BlockingTransfer;
import karmi.transport.tcp.TcpTechnology;
import karmi.transport.tcp.spi.TcpLink;
import org.jspecify.annotations.Nullable;

/** Connects to one server's {@link ServerPort}. */
final class PortConnector implements Technology {
    private static final String PREFIX = "tcp:";

    /** Ends an address at which no other server will do. */
    private static final String EXACTLY = "!";

    private final PortTable network;
    private final ServerAddress server;
    private final @Nullable RMIClientSocketFactory csf;
    private volatile @Nullable Peer peer;

    PortConnector(PortTable network, ServerAddress server, @Nullable RMIClientSocketFactory csf) {
        this.network = network;
        this.server = server;
        this.csf = csf;
    }

    /** Makes the peer that this connects to. A factory must see every call, so with one there is no faster way. */
    Peer newPeer(Endpoint endpoint) {
        List<String> addresses = new ArrayList<>(csf == null ? network.transports.usable(server.faster()) : List.of());
        addresses.addAll(addresses());
        List<Technology> technologies = new ArrayList<>(network.transports.technologies());
        technologies.add(this);
        Peer made = endpoint.control().newPeer(server.toString(), addresses, technologies);
        peer = made;
        return made;
    }

    /** Programs give a factory's sockets a read time-out so that no call hangs. */
    private void limitCalls(int millis) {
        Peer known = peer;
        if (known != null) {
            PeerControl.of(known).limitCalls(Duration.ofMillis(millis));
        }
    }

    /**
     * Of several hosts, some may mean another machine here, so each must show that it is the server. The last try takes
     * whoever has the port, so that a restarted server can say that the object is gone.
     */
    private List<String> addresses() {
        List<String> addresses = new ArrayList<>();
        if (server.hosts().size() > 1) {
            for (String host : server.hosts()) {
                addresses.add(PREFIX + host + ":" + server.port() + EXACTLY);
            }
        }
        addresses.add(PREFIX + server);
        return addresses;
    }

    @Override
    public String scheme() {
        return "tcp";
    }

    @Override
    public Listener listen(Consumer<Link> acceptor) {
        throw new UnsupportedOperationException("Ports listen by themselves");
    }

    @Override
    public Link connect(String address, Duration timeout) throws IOException {
        boolean exactly = address.endsWith(EXACTLY);
        String host = address.substring(PREFIX.length(), address.lastIndexOf(':'));
        network.transports.checkMayDial(host);
        Link link = csf != null
                ? StreamLink.dial(csf, host, server.port(), this::limitCalls)
                : new TcpTechnology().connect(PREFIX + host + ":" + server.port(), timeout);
        long deadline = System.nanoTime() + timeout.toNanos();
        try (BlockingTransfer exchange = new BlockingTransfer(link, timeout)) {
            ByteBuffer answer = exchangePreamble(exchange, link, deadline);
            long found = answer.getLong();
            if (exactly && found != server.server()) {
                throw new ConnectException("another server has that port");
            }
            int port = answer.getInt();
            if (found == network.identity) {
                // One thread cannot be at both ends of a socket.
                link.close();
                return network.linkToSelf(port);
            }
            boolean tls = answer.get() != 0 || network.tls.isWantedFor(socketOf(link));
            exchange.send(PortPreamble.decision(tls));
            return tls ? network.tls.secure(link, true) : link;
        } catch (IOException | RuntimeException | Error e) {
            link.close();
            throw e;
        }
    }

    private static Socket socketOf(Link connected) {
        return connected instanceof StreamLink stream
                ? Objects.requireNonNull(stream.socket())
                : ((TcpLink) connected).socket();
    }

    private static ByteBuffer exchangePreamble(BlockingTransfer exchange, Link link, long deadline) throws IOException {
        try {
            exchange.send(PortPreamble.question());
            if (exchange.receive(Long.BYTES).getLong() == PortPreamble.MARK) {
                return exchange.receive(PortPreamble.ANSWER - Long.BYTES);
            }
        } catch (EOFException | SocketException e) {
            if (link instanceof StreamLink stream && stream.socket() == null) {
                throw e;
            }
        } catch (IOException e) {
            boolean silent = System.nanoTime() - deadline >= 0;
            throw silent ? new ConnectionSetupException(new SocketTimeoutException(e.getMessage())) : e;
        }
        throw new NotKarmiException();
    }
}
