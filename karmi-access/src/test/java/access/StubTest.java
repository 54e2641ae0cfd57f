package access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Serializable;
import java.rmi.MarshalException;
import java.rmi.NoSuchObjectException;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.util.ArrayList;
import java.util.List;
import karmi.access.Access;
import karmi.reference.Endpoint;
import karmi.transport.local.LocalTechnology;
import karmi.transport.tcp.TcpTechnology;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A call means the same whichever way it goes. */
class StubTest {
    enum Way {
        SHORTCUT,
        LOCAL,
        TCP
    }

    private final PlainShop server = new PlainShop();
    private Access home;
    private Access client;

    private Shop connect(Way way) {
        home = open(way);
        client = way == Way.SHORTCUT ? home : open(way);
        long number = Access.referenceOf(home.export(Shop.class, server)).objectNumber();
        return client.stub(
                Shop.class,
                client.endpoint().peer("shop", home.endpoint().addresses()).reference(number));
    }

    private static Access open(Way way) {
        return Access.open(Endpoint.builder()
                .secret(new byte[16])
                .technologies(way == Way.TCP ? new TcpTechnology() : new LocalTechnology()));
    }

    @AfterEach
    void close() {
        home.close();
        client.close();
    }

    @ParameterizedTest
    @EnumSource
    void primitivesPass(Way way) throws RemoteException {
        Shop shop = connect(way);
        shop.ping();
        assertThat(shop.all(true, (byte) -2, (short) 3, 'c', 5, 1L << 40, 7.5f, -8.25))
                .isEqualTo("true -2 3 c 5 1099511627776 7.5 -8.25");
        assertThat(shop.half(5)).isEqualTo(2.5);
        assertThat(shop.echo(null)).isNull();
    }

    @ParameterizedTest
    @EnumSource
    void argumentsAndResultsAreCopied(Way way) throws RemoteException {
        Shop shop = connect(way);
        int[] mine = {1};
        int[] result = shop.keep(mine);
        mine[0] = 2;
        result[0] = 3;
        assertThat(shop.kept()).containsExactly(1);
    }

    @ParameterizedTest
    @EnumSource
    void argumentsAreOneGraph(Way way) throws RemoteException {
        Shop shop = connect(way);
        List<String> list = new ArrayList<>();
        assertThat(shop.same(list, 1, "a", list)).isTrue();
        assertThat(shop.same(list, 1, "a", new ArrayList<String>())).isFalse();
        assertThat(list).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void immutableValuesAreNotCopiedByTheShortcut(Way way) throws RemoteException {
        String text = "text";
        assertThat(connect(way).echo(text) == text).isEqualTo(way == Way.SHORTCUT);
    }

    @ParameterizedTest
    @EnumSource
    void exceptionIsCopied(Way way) {
        assertThatThrownBy(connect(way)::fail)
                .isExactlyInstanceOf(IOException.class)
                .hasMessage("sold out")
                .isNotSameAs(server.failure);
    }

    @ParameterizedTest
    @EnumSource
    void uncopyableValueIsAMarshalException(Way way) throws RemoteException {
        Shop shop = connect(way);
        assertThatThrownBy(() -> shop.echo(Thread.currentThread()))
                .isInstanceOf(MarshalException.class)
                .hasMessageContaining("java.lang.Thread");
        assertThatThrownBy(shop::uncopyable).isInstanceOf(MarshalException.class);
        assertThatThrownBy(() -> shop.echo(new PlainShop()))
                .isInstanceOf(MarshalException.class)
                .hasMessageContaining("access.PlainShop is Remote but not exported");
        assertThat(shop.echo(1)).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource
    void exportedObjectsPassByReferenceAndAreCalledBack(Way way) throws RemoteException {
        Shop shop = connect(way);
        PlainShop mine = new PlainShop();
        Shop stub = client.export(Shop.class, mine);
        assertThat(shop.countDown(mine, 20)).isEqualTo(20);
        assertThat(shop.echo(mine)).isSameAs(stub);
        assertThat(shop.echo(List.of(mine, shop))).isEqualTo(List.of(stub, shop));
        assertThat(shop)
                .isEqualTo(home.export(Shop.class, server))
                .hasSameHashCodeAs(home.export(Shop.class, server))
                .isNotEqualTo(stub);
    }

    interface Named extends Remote {
        Object name() throws RemoteException;
    }

    public interface Titled extends Remote {
        String name() throws Exception;
    }

    static final class Branch extends PlainShop implements Named, Titled, Serializable {
        private static final long serialVersionUID = 1L;

        @Override
        public String name() {
            return "branch";
        }
    }

    @ParameterizedTest
    @EnumSource
    void serializableObjectIsCopiedUntilExportedAndItsStubHasAllItsInterfaces(Way way) throws Exception {
        Shop shop = connect(way);
        Branch branch = new Branch();
        assertThat(shop.echo(branch)).isInstanceOf(Branch.class).isNotSameAs(branch);
        home.export(Named.class, branch);
        Object stub = shop.echo(home.export(Titled.class, branch));
        assertThat(((Named) stub).name()).isEqualTo("branch");
        assertThat(((Titled) stub).name()).isEqualTo("branch");
        assertThat(((Shop) stub).half(2)).isEqualTo(1);
        Branch mine = new Branch();
        Named exported = client.export(Named.class, mine);
        assertThat(shop.echo(mine)).isSameAs(exported);
    }

    @ParameterizedTest
    @EnumSource
    void unexportedOrMistakenObjectIsARemoteException(Way way) throws RemoteException {
        Shop shop = connect(way);
        home.export(Named.class, new Branch());
        assertThatThrownBy(client.stub(Named.class, Access.referenceOf(shop))::name)
                .isInstanceOf(RemoteException.class)
                .hasMessageContaining("does not implement");
        shop.ping();
        assertThat(home.unexport(server)).isTrue();
        assertThat(home.unexport(server)).isFalse();
        assertThatThrownBy(shop::ping).isInstanceOf(NoSuchObjectException.class);
    }
}
