playspec: 1
mod: longest-route
extends: endeavor
text: A house rule. Each player scores for their longest unbroken route of connections.
plugins: [routes]
parameters:
  route_glory: {is: 1, text: For each connection of your longest route.}
scoring:
  lines:
    longest_route:
      text: >
        A route uses no connection twice. The links between your cities are the connections that
        you control, and the plugin's Python searches them.
      is: route_glory * longest_trail(cities_of(me))
