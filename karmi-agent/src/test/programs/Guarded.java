import java.rmi.RemoteException;
import java.rmi.server.UnicastRemoteObject;

/** Sets a security manager first, as old RMI programs do. */
public final class Guarded {
    public static void main(String[] args) throws Exception {
        System.setSecurityManager(new SecurityManager());
        Echo echo = new Echo.Plain();
        try {
            System.out.println(((Echo) UnicastRemoteObject.exportObject(echo, 0)).echo("called"));
            UnicastRemoteObject.unexportObject(echo, true);
        } catch (RemoteException e) {
            System.out.println(e.getMessage());
        }
    }
}
