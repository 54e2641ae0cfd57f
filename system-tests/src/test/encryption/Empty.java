/** A job that only starts and ends. */
public class Empty {
    public static void main(String[] args) {}
}
