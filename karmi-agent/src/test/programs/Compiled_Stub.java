import java.lang.reflect.Method;
import java.rmi.RemoteException;
import java.rmi.UnexpectedException;
import java.rmi.server.RemoteRef;
import java.rmi.server.RemoteStub;

/** Calls its reference as the classes from rmic do. */
public final class Compiled_Stub extends RemoteStub implements Echo {
    private static final long serialVersionUID = 2;
    private static final Method ECHO = Echo.class.getMethods()[0];

    public Compiled_Stub(RemoteRef ref) {
        super(ref);
    }

    @Override
    public Object echo(Object value) throws RemoteException {
        try {
            return ref.invoke(this, ECHO, new Object[] {value}, -8016703795654786876L);
        } catch (RuntimeException | RemoteException e) {
            throw e;
        } catch (Exception e) {
            throw new UnexpectedException("undeclared", e);
        }
    }
}
