/** Spring exports objects whose interfaces know nothing of RMI. */
public interface Greeting {
    String greet(String name);
}
