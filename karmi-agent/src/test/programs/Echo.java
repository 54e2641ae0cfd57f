import java.rmi.Remote;
import java.rmi.RemoteException;

public interface Echo extends Remote {
    Object echo(Object value) throws RemoteException;

    class Plain implements Echo {
        @Override
        public Object echo(Object value) {
            if (value instanceof Error error) {
                throw error;
            }
            return value;
        }
    }
}
