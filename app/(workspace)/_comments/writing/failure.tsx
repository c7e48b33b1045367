export const Failure = ({ text }: { text?: string }) =>
  text && (
    <p role="alert" className="wrap-anywhere text-danger text-xs">
      {text}
    </p>
  );
