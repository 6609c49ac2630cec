// What the dashboard lends a plugin.

const sdk = window.__HERMES_PLUGIN_SDK__;

export const { authedFetch } = sdk;
export const { Badge, Button, Card, CardContent, CardHeader, CardTitle, Input, TabsList, TabsTrigger } =
  sdk.components;
export const {
  createContext,
  createElement: h,
  Fragment,
  useContext,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  useSyncExternalStore,
} = sdk.React;
