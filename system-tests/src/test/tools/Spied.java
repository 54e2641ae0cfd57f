import static org.mockito.Mockito.any;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoMoreInteractions;
import static org.mockito.Mockito.when;

public class Spied {
    public static remote class Shop {
        public int price(int[] items) {
            return 10 * items.length;
        }

        public int total(int[] items) {
            return price(items) + 1;
        }
    }

    public static void main(String[] args) {
        Shop mock = mock(Shop.class);
        when(mock.price(any())).thenReturn(3);
        System.out.println("mock: " + mock.price(new int[1]) + " " + mock.total(new int[1]));

        Shop spy = spy(new Shop());
        System.out.println("real method: " + spy.price(new int[2]));
        verify(spy).price(new int[2]);
        verifyNoMoreInteractions(spy);
        doReturn(5).when(spy).price(any());
        System.out.println("stub: " + spy.price(new int[1]));
        System.out.println("own call: " + spy.total(new int[1]));
    }
}
